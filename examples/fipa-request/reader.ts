import { defineAgent, plan, request, requestInitiator, term } from 'mas-jest';

/** Borrows a book, and buys it if the library does not lend it within a second. */
export const reader = defineAgent({
  include: [requestInitiator()],
  plans: [
    plan('+!get(Title)', function* (me, { Title }) {
      me.believe(yield* request(me, 'librarian', term`lend(${Title})`, { timeout: 1000 }));
    }),
    plan('-!get(Title)[error(Why)]', (me, { Title, Why }) => me.believe(term`bought(${Title}, ${Why})`)),
  ],
});
