import { defineAgent, plan, term } from 'mas-jest';

/** Passes its user's wish on to the room, whenever it learns of one. */
export const assistant = defineAgent({
  plans: [plan('+wish(T)', (me, { T }) => me.send('room', 'achieve', term`add_preference(${T})`))],
});
