// Bids its price(Role, Price) for each trade that it knows, and does the jobs of the roles that it wins.
{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }

+tender(Role, Limit) : price(Role, Price) & Price <= Limit <- bid(Role, Price).

+!join(Role) <- adoptRole(Role).
// Someone else is in the role. The owner will see to that.
-!join(Role) <- .wait(1000); !join(Role).

+!Job[scheme(_)] <- work(Job).
