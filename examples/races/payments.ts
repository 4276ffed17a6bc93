import { defineAgent, plan, term } from 'mas-jest';

/** Repeats its order until the receipt comes. */
export const payer = defineAgent({
  plans: [
    plan('+!pay(Invoice, Amount)', function* (me, { Invoice, Amount }) {
      do me.send('bank', 'achieve', term`transfer(${Invoice}, ${Amount})`);
      while (!(yield* me.waitFor(term`receipt(${Invoice})`, { timeout: 100 })));
    }),
  ],
});

const transfer = plan(
  '+!transfer(Invoice, Amount)[source(Payer)] : balance(Before)',
  (me, { Invoice, Amount, Payer, Before }) => {
    me.forget('balance(_)');
    me.believe(term`balance(${Before - Amount})`);
    me.believe(term`paid(${Invoice})`);
    me.send(Payer, 'tell', term`receipt(${Invoice})`);
  },
);

/** Pays every order that it gets. */
export const faultyBank = defineAgent({ plans: [transfer] });

/** Answers a repeated order with the receipt alone. */
export const fixedBank = defineAgent({
  plans: [
    plan('+!transfer(Invoice, _)[source(Payer)] : paid(Invoice)', (me, { Invoice, Payer }) =>
      me.send(Payer, 'tell', term`receipt(${Invoice})`),
    ),
    transfer,
  ],
});
