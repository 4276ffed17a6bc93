// Breadth-first search over a grid with walls, with the frontier kept as beliefs.
step(1, 0). step(0, 1). step(-1, 0). step(0, -1).

wall(X, Y) :- (X * 7 + Y * 13) mod 11 == 3.
neighbour(pos(X, Y), pos(A, B)) :-
    size(N) & step(DX, DY) & A = X + DX & B = Y + DY & A >= 0 & B >= 0 & A < N & B < N & not wall(A, B).

+!start <- +seen(pos(0, 0), 0); !expand(0).

+!expand(D) : seen(_, D)
    <- for (seen(P, D)) {
           for (neighbour(P, Q) & not seen(Q, _)) { +seen(Q, D + 1); }
       }
       !expand(D + 1).
+!expand(D) <- .count(seen(_, _), Cells); .print("result ", D, " ", Cells); .stopMAS.
