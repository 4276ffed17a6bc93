import { createSystem, ltl, testAgent } from 'mas-jest';
import { GcdGame } from './game';
import { CASES, visit } from './task';

const SIDE = Array.from({ length: 19 }, (_, i) => i + 1);
const STARTS = SIDE.flatMap((x) => SIDE.map((y) => ({ x, y })));

test.each(CASES)('($x, $y) has gcd $gcd, from each of the 361 starting squares', (target) => {
  for (const { x, y } of STARTS) {
    const tester = testAgent(createSystem(), 'tester', new GcdGame(x, y), visit(target));

    expect(tester).toPassTest();
    expect(tester.verdicts.counts()).toEqual({ pass: 1, fail: 0, undecided: 0 });
    expect(tester.actions).toHaveLength(Math.abs(x - target.x) + Math.abs(y - target.y));
  }
});

test('on the way, the gcd always divides both coordinates', () => {
  const tester = testAgent(createSystem(), 'tester', new GcdGame(5, 3), visit(CASES[4]), {
    formulas: [ltl.always(({ x, y, gcd }) => x % gcd === 0 && y % gcd === 0)],
  });

  expect(tester).toPassTest();
});

describe('a fault planted in the game', () => {
  test('is caught by the oracle: a move to the left does not update the gcd', () => {
    class StaleGame extends GcdGame {
      override left() {
        this.x--;
      }
    }
    const tester = testAgent(createSystem(), 'tester', new StaleGame(5, 3), visit({ x: 0, y: 9, gcd: 9, win: false }));

    expect(tester).not.toPassTest();
    expect(tester.verdicts.lastFailure()).toMatchObject({ about: 'stand on (0, 9)' });
    expect(tester.report).toContain('It took 11 actions: up ×6, left ×5.');
  });

  test('is caught by the budget: the bottom row cannot be reached', () => {
    class WalledGame extends GcdGame {
      override down() {
        if (this.y > 1) super.down();
      }
    }
    const tester = testAgent(createSystem(), 'tester', new WalledGame(5, 3), visit(CASES[0]), { budget: 50 });

    expect(tester).not.toPassTest();
    expect(tester.report).toContain('The goal "stand on (0, 0)" was not solved: it used up the budget of 50.');
  });
});
