import { defineAgent, plan, term } from 'mas-jest';

export const calculator = defineAgent({
  beliefs: ['total(0)'],
  plans: [
    plan('+!square(X, Result)', (_, { X }) => ({ Result: X * X })),

    plan('+!add(X) : total(Total)', (me, { X, Total }) => {
      me.forget('total(_)');
      me.believe(term`total(${Total + X})`);
    }),

    // While it is in memory, a number counts towards the total.
    plan('+memory(X)', (me, { X }) => me.achieve(term`add(${X})`)),
    plan('-memory(X)', (me, { X }) => me.achieve(term`add(${-X})`)),

    plan('+?square(X, Result)', function* (me, { X }) {
      const { Square } = yield* me.achieve(term`square(${X}, Square)`);
      return { Result: Square };
    }),
  ],
});

/** Hires a calculator for one job. */
export const surveyor = defineAgent({
  plans: [
    plan('+!area(Side, Area)', function* (me, { Side }) {
      const helper = me.createAgent('helper', calculator);
      const { Square } = yield* me.ask(helper, term`square(${Side}, Square)`);
      me.kill(helper);
      return { Area: Square };
    }),
  ],
});
