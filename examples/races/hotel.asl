// Looks for a free room, then takes it. Another booking can get in between.
free(suite).

+!book[source(Guest)] : free(Room)
   <- .print("Booking ", Room, " for ", Guest);
      -free(Room);
      .send(Guest, tell, booked(Room)).

+!book[source(Guest)]
   <- .send(Guest, tell, full).
