// One goal, tactic and oracle, for the game as an object, over HTTP and in a browser.
import type { TestTask } from 'mas-jest';
import type { Square } from './game';

export type Move = 'up' | 'down' | 'right' | 'left';

/** All that the agent needs of the game. Each method may be async. */
export type Controls = Record<Move, () => unknown> & { observe(): Square | Promise<Square> };

export const CASES: Square[] = [
  { x: 0, y: 0, gcd: 0, win: false },
  { x: 1, y: 1, gcd: 1, win: true },
  { x: 12, y: 0, gcd: 12, win: false },
  { x: 0, y: 9, gcd: 9, win: false },
  { x: 32 * 7, y: 32 * 11, gcd: 32, win: false },
  { x: 7, y: 11 * 11, gcd: 1, win: true },
];

export function visit(target: Square): TestTask<Controls> {
  return ({ goal, firstOf, action }) =>
    goal(`stand on (${target.x}, ${target.y})`, {
      solved: ({ x, y }) => x === target.x && y === target.y,
      tactic: firstOf(
        action('up', { when: ({ y }) => y < target.y, run: (game) => game.up() }),
        action('down', { when: ({ y }) => y > target.y, run: (game) => game.down() }),
        action('right', { when: ({ x }) => x < target.x, run: (game) => game.right() }),
        action('left', { when: ({ x }) => x > target.x, run: (game) => game.left() }),
      ),
      oracle: (square) => expect(square).toEqual(target),
    });
}

/** For a game that takes its moves by name. */
export function controls(move: (name: Move) => Promise<unknown>, observe: () => Promise<Square>): Controls {
  return {
    up: () => move('up'),
    down: () => move('down'),
    right: () => move('right'),
    left: () => move('left'),
    observe,
  };
}
