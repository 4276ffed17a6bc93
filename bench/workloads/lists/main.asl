// Lists and strings: build, sort by plans, and fold.
+!start : size(N) <- !rounds(N, 0, Sum); .print("result ", Sum); .stopMAS.

+!rounds(0, Sum, Sum).
+!rounds(R, Acc, Sum)
    <- .findall((I * R * 31) mod 101, .range(I, 1, 30), Numbers);
       !sort(Numbers, Sorted);
       .nth(15, Sorted, Middle);
       .reverse(Sorted, [Largest | _]);
       .concat("round", R, "-", Middle, Label);
       !rounds(R - 1, Acc + Middle + Largest + .length(Label), Sum).

+!sort([], []).
+!sort([Pivot | Rest], Sorted)
    <- !split(Rest, Pivot, Low, High); !sort(Low, A); !sort(High, B); .concat(A, [Pivot | B], Sorted).

+!split([], _, [], []).
+!split([H | T], Pivot, [H | Low], High) : H < Pivot <- !split(T, Pivot, Low, High).
+!split([H | T], Pivot, Low, [H | High]) <- !split(T, Pivot, Low, High).
