// Goals that fail, and the failure plans that take over.
failures(0).

+!start : size(N)
    <- for (.range(I, 1, N)) { !deliver(parcel(I)[priority(I mod 3)]); }
       ?failures(F); .print("result ", F); .stopMAS.

+!deliver(parcel(I)[priority(P)]) <- !load(I); !drive(I, P).
-!deliver(_)[error(constraint_failed)] : failures(F) <- -+failures(F + 2).
-!deliver(_) : failures(F) <- -+failures(F + 1).

+!load(I) <- I mod 5 \== 0.
+!drive(_, P) : P > 0.
+!drive(I, _) <- ?fuel(I).
