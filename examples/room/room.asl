// Keeps a room at the mean of the temperatures that its guests wish for.

warmer_than(T) :- temperature(C) & C > T.

// The goal never ends: each plan waits for the next change, then starts over.
+!temperature(T) : warmer_than(T)
   <- if (not state("cooling")) { startCooling }
      .wait(not warmer_than(T));
      !temperature(T).

+!temperature(T)
   <- if (state("cooling")) { stopAirConditioner }
      .wait(warmer_than(T));
      !temperature(T).

@[atomic]
+!add_preference(T)[source(Guest)]
   <- .abolish(preference(Guest, _));
      +preference(Guest, T);
      .findall(Wish, preference(_, Wish), Wishes);
      .drop_desire(temperature(_));
      !!temperature(math.mean(Wishes));
      .send(Guest, tell, noted(T)).
