import { defineAgent, GroupBoard, obedient, plan, term } from 'mas-jest';

/** Believes `prefers(Role)`, and focuses on the OrgBoard. */
export const student = defineAgent({
  beliefs: [
    'places(Role, Min) :- specification(group_specification(_, Roles, _, _)) & .member(role(Role, _, _, Min, _, _, _), Roles)',
    'short(Role) :- places(Role, Min) & .count(play(_, Role, _), Players) & Players < Min',
    // Of the players that a role can spare, the one whose name comes first gives way.
    'spare(Me, Role) :- .my_name(Me) & play(Me, Role, _) & places(Role, Min) & .count(play(Other, Role, _) & Other > Me, Later) & Later >= Min & not (play(Earlier, Role, _) & Earlier < Me)',
  ],
  plans: [
    ...obedient(),

    plan('+group(_, team, Board) : prefers(Role)', function* (me, { Board, Role }) {
      me.focus(Board);
      yield* me.use(GroupBoard, Board).adoptRole(Role);
    }),

    plan(
      '@[atomic] +play(_, _, _)[artifact_id(Board)] : formationStatus(nok) & spare(_, Mine) & short(Wanted)',
      function* (me, { Board, Mine, Wanted }) {
        yield* me.use(GroupBoard, Board).leaveRole(Mine);
        yield* me.use(GroupBoard, Board).adoptRole(Wanted);
      },
    ),

    plan('+formationStatus(ok)[artifact_id(Board)] : scheme(Scheme, lesson, _)', (me, { Board, Scheme }) =>
      me.use(GroupBoard, Board).addScheme(Scheme),
    ),

    plan(
      '+oblFulfilled(obligation(Agent, _, What, _)) : play(Agent, _, _) & not .my_name(Agent)',
      (me, { Agent, What }) => me.broadcast('tell', term`reliable(${Agent}, ${What})`),
    ),

    plan('+!observe', (me) => me.believe('saw(class)')),
    plan('+!greeting', (me) => me.print('Hello!')),
    plan('+!compute', (me) => me.believe(term`pi(${355 / 113})`)),
  ],
});
