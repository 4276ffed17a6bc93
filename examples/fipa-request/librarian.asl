// Lends books on request. Fetching one takes 200 ms.
{ include("$mas-jest/request-participant.asl") }

on_shelf("Emma").
on_shelf("Ulysses").
reference_only("Atlas").

refuses(lend(Title), reference_only) :- reference_only(Title).

+!perform(lend(Title), loan(Title, days(14)))[source(Reader)] : on_shelf(Title)
  <- -on_shelf(Title);
     +lent(Title, Reader);
     .wait(200).
+!perform(lend(_), _)
  <- .fail(error(not_on_shelf)).
