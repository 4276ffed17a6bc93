// Questions and answers: ask four shops for a price, again and again.
best(0).

+!start : size(N) <- !compare(N); ?best(Total); .print("result ", Total); .stopMAS.

+!compare(0).
+!compare(N)
    <- .concat("shop", N mod 4 + 1, Shop);
       .send(Shop, askOne, price(N mod 50, _), price(_, Price));
       ?best(Total);
       if (Price > 40) { -+best(Total + Price); } else { -+best(Total + 1); }
       !compare(N - 1).
