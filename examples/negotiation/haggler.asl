// Holds out for half of the time, and then concedes steadily, down to 0.3.
{ include("$mas-jest/negotiator.asl") }

target(Time, 1) :- Time < 0.5.
target(Time, 1 - 1.4 * (Time - 0.5)) :- Time >= 0.5.

+!decide(Time, Offer, accept) : Offer \== none & target(Time, Target) & utility(Offer, Utility) & Utility >= Target.
+!decide(Time, _, Bid) : target(Time, Target) & bid_near(Target, Bid).
