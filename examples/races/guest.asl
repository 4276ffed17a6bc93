+!travel(Bags)
   <- for (.range(Bag, 1, Bags)) { +packed(Bag) };
      .send(hotel, achieve, book).
