// The plan is atomic, so no other booking starts until it ends.
free(suite).

@book[atomic]
+!book[source(Guest)] : free(Room)
   <- .print("Booking ", Room, " for ", Guest);
      -free(Room);
      .send(Guest, tell, booked(Room)).

+!book[source(Guest)]
   <- .send(Guest, tell, full).
