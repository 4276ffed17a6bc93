import { contract, contractNetInitiator, defineAgent, plan, term } from 'mas-jest';

/** Gives each parcel to the cheapest courier. It calls again when nobody bids, and notes a parcel that it lost track of. */
export const dispatcher = defineAgent({
  include: [contractNetInitiator()],
  plans: [
    plan('+!ship(Parcel, Distance) : couriers(Couriers)', function* (me, { Parcel, Distance, Couriers }) {
      const task = term`deliver(${Parcel}, ${Distance})`;
      const { winner, offer } = yield* contract<number>(me, Couriers, task, { deadline: 100, timeout: 1000 });
      me.believe(term`status(${Parcel}, delivered(${winner}, ${offer}))`);
    }),
    plan('-!ship(Parcel, Distance)[error(no_proposals)] : not called_again(Parcel)', (me, { Parcel, Distance }) => {
      me.believe(term`called_again(${Parcel})`);
      return me.achieve(term`ship(${Parcel}, ${Distance})`);
    }),
    // After a timeout the winner may still be on its way, so a second call could have the parcel carried twice.
    plan('-!ship(Parcel, _)[error(Why)]', (me, { Parcel, Why }) => me.believe(term`status(${Parcel}, ${Why})`)),
  ],
});
