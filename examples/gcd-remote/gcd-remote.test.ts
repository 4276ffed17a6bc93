import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createSystem, testAgent } from 'mas-jest';
import type { Square } from '../gcd-game/game';
import { CASES, controls, visit } from '../gcd-game/task';

jest.setTimeout(60_000);

let server: ChildProcess;
let port: number;

beforeAll(async () => {
  server = spawn(process.execPath, [join(__dirname, 'server.js')], { stdio: ['pipe', 'pipe', 'inherit'] });
  port = parseInt(String(await once(server.stdout!, 'data')));
});

afterAll(async () => {
  server.stdin!.end();
  await once(server, 'exit');
});

async function call(method: string, path: string) {
  const response = await fetch(`http://127.0.0.1:${port}/${path}`, { method });
  if (!response.ok) throw new Error(`${method} /${path} gave ${response.status}.`);
  return (await response.json()) as Square;
}

const game = controls(
  (move) => call('POST', move),
  () => call('GET', 'observe'),
);

test.each(CASES)('over HTTP, ($x, $y) has gcd $gcd', async (target) => {
  await call('POST', 'start?x=5&y=3');
  const tester = testAgent(createSystem(), 'tester', game, visit(target));

  await expect(tester).toPassTest();
  expect(tester.actions).toHaveLength(Math.abs(5 - target.x) + Math.abs(3 - target.y));
});
