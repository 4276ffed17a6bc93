// Auctions each trade, starts the scheme once the winners are in their roles, and watches the work.
{ include("$jacamo/templates/common-moise.asl") }
{ include("$moise/asl/org-obedient.asl") }

trade(mason). trade(roofer). trade(joiner). trade(painter).

crew_complete :- not (trade(Role) & not (won(Contractor, Role) & play(Contractor, Role, _))).

!have_a_house.

+!have_a_house
  <- for (trade(Role)) { open(Role, 1000) };
     .wait(60000);
     for (trade(Role)) {
       close(Role, Winner);
       +won(Winner, Role);
       .send(Winner, achieve, join(Role))
     };
     .wait(crew_complete);
     addScheme(build).

+!move_in <- .print("Home at last.").

// No rule of the organisation knows who won, so the owner has to look.
+play(Agent, Role, _) : trade(Role) & not won(Agent, Role)
  <- +caught(Agent, impostor(Role));
     admCommand(leaveRole(Agent, Role))[artifact_name(site)].

// The owner finishes a late job, so that the rest can go on.
+oblUnfulfilled(obligation(Agent, _, done(_, Job, _), _))[artifact_id(Scheme)]
  <- +caught(Agent, late(Job));
     work(Job);
     admCommand(goalSatisfied(Job))[artifact_id(Scheme)].
