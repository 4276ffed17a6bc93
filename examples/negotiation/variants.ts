import { strategies, type Strategy } from 'mas-jest';

const { boulware, conceder, hardliner, linear, micro, random, titForTat } = strategies;

/** Concedes in a few equal steps, down to 0.4. */
const staircase =
  (steps: number): Strategy =>
  ({ profile, time, offer }) => {
    const target = 1 - (0.6 * Math.floor(time * steps)) / (steps - 1);
    return offer && profile.utility(offer) >= target ? 'accept' : profile.bidNear(target);
  };

/** Holds out, and takes whatever is on the table in the last round. */
const lastMinute: Strategy = ({ profile, round, deadline, offer }) =>
  offer && round === deadline ? 'accept' : profile.bidAt(0);

/** Watches until `patience` of the time is gone, and then takes the first offer that beats all before it. */
const secretary =
  (patience: number): Strategy =>
  ({ profile, time, offer, memory }) => {
    const utility = offer ? profile.utility(offer) : 0;
    if (time > patience && utility > memory.best) return 'accept';
    memory.best = Math.max(memory.best ?? 0, utility);
    return profile.bidAt(0);
  };

/** Linear, with noise on its target. */
const jittery: Strategy = ({ profile, time, offer, random }) => {
  const target = 1 - 0.6 * time + (random() - 0.5) / 5;
  return offer && profile.utility(offer) >= target ? 'accept' : profile.bidNear(target);
};

export const variants: Record<string, Strategy> = {
  Boulware: boulware(),
  'Boulware, down to 0.2': boulware({ end: 0.2 }),
  'Boulware, down to 0.7': boulware({ end: 0.7 }),
  'Boulware, accepts its next bid': boulware({ accept: 'next' }),
  Linear: linear(),
  'Linear, from 0.8': linear({ start: 0.8, middle: 0.6 }),
  'Linear, down to 0': linear({ middle: 0.5, end: 0 }),
  'Linear, with noise': jittery,
  Conceder: conceder(),
  'Conceder, steep': conceder({ middle: 0.3, end: 0.2 }),
  'Conceder, accepts its next bid': conceder({ accept: 'next' }),
  Hardliner: hardliner(),
  'Tit-for-tat': titForTat(),
  'Tit-for-tat, stingy': titForTat({ ratio: 0.5 }),
  'Tit-for-tat, generous': titForTat({ ratio: 2 }),
  Random: random(),
  'Random, from 0.5': random({ minimum: 0.5 }),
  'Random, from 0.8': random({ minimum: 0.8 }),
  MiCRO: micro(),
  'Staircase, 2 steps': staircase(2),
  'Staircase, 4 steps': staircase(4),
  'Staircase, 10 steps': staircase(10),
  'Last minute': lastMinute,
  'Secretary, 37%': secretary(0.37),
  'Secretary, 80%': secretary(0.8),
};
