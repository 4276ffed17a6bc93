import { join } from 'node:path';
import { compareAll, negotiate, negotiator, strategies, type Strategy } from 'mas-jest';
import haggler from './haggler.asl';
import { againstBoulware, buyer, seller } from './market';
import { variants } from './variants';

test('a conceding buyer gets less than a Boulware seller', () => {
  const result = negotiate(
    {
      buyer: { profile: buyer, strategy: strategies.conceder() },
      seller: { profile: seller, strategy: strategies.boulware() },
    },
    { deadline: 100 },
  );

  expect(result).toReachAgreement({ on: { price: 'medium', delivery: 'fast' }, byRound: 83 });
  expect(result).toGiveUtility('buyer', 0.45);
  expect(result).toBeParetoOptimal();
});

test('25 strategies negotiate as agents just as they do as plain functions', async () => {
  const pairs = Object.entries(variants).map(([name, plain]) => [name, { actual: negotiator(plain), expected: plain }]);

  // Writes reports/behaviour.md and reports/behaviour.json.
  const { summary } = await compareAll(Object.fromEntries(pairs), {
    scenario: againstBoulware,
    seeds: [1],
    report: join(__dirname, 'reports/behaviour'),
  });

  expect(summary).toMatchObject({ total: 25, same: 25, negotiations: { high: 25, mismatch: 0, averageSimilarity: 1 } });
});

describe('a port of haggler.asl to TypeScript', () => {
  const port =
    (slope: number): Strategy =>
    ({ profile, time, offer }) => {
      const target = time < 0.5 ? 1 : 1 - slope * (time - 0.5);
      return offer && profile.utility(offer) >= target ? 'accept' : profile.bidNear(target);
    };

  test('behaves like the original', () => {
    expect(negotiator(port(1.4))).toBehaveLike(haggler, { scenario: againstBoulware });
  });

  test('is caught with one digit wrong, although its similarity is High', () => {
    const check = () => expect(negotiator(port(1.5))).toBehaveLike(haggler, { scenario: againstBoulware, seeds: [1] });

    expect(check).toThrowErrorMatchingInlineSnapshot(`
     "expect(received).toBehaveLike(expected)

     The first difference with seed 1:

     Expected: round 63  subject offers { price: "low", quantity: "2", delivery: "fast" } (subject 0.85, opponent 0.15)
     Received: round 63  subject offers { price: "low", quantity: "3", delivery: "slow" } (subject 0.8, opponent 0.2)

     Before that, on both sides:
       round 61  opponent offers { price: "high", quantity: "3", delivery: "slow" } (subject 0.3, opponent 0.7)
       round 62  subject offers { price: "low", quantity: "2", delivery: "fast" } (subject 0.85, opponent 0.15)
       round 62  opponent offers { price: "high", quantity: "3", delivery: "slow" } (subject 0.3, opponent 0.7)

     Similarity: 1.00 (High), both agreed."
    `);
  });
});
