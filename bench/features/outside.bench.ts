import { createSystem, handlerAgent, mockAgent, testAgent } from 'mas-jest';
import { printTable } from '../measure.cjs';

function walk(steps: number, observe: (state: { n: number }) => { n: number } | Promise<{ n: number }>) {
  const counter = { n: 0, observe: () => observe({ n: counter.n }) };
  const tester = testAgent(
    createSystem(),
    'tester',
    counter,
    ({ goal, action }) =>
      goal('count', { solved: ({ n }) => n === steps, tactic: action('add', (it) => it.n++), oracle: () => true }),
    { budget: steps },
  );
  return expect(tester).toPassTest();
}

function rally(hops: number, wrap: (answer: unknown) => unknown) {
  const mas = createSystem();
  for (const [name, other] of [
    ['ping', 'pong'],
    ['pong', 'ping'],
  ]) {
    handlerAgent(
      mas,
      name,
      ({ content }, { handOff }) => wrap(content < hops ? handOff(other, content + 1) : content),
      {
        maxHandoffs: hops,
      },
    );
  }
  const user = mockAgent(mas, 'user');
  user.send('ping', 'tell', '0');
  return expect(user).toReceiveMessage(String(hops));
}

test('test agents and handlers', async () => {
  const jobs: Record<string, (size: number) => unknown> = {
    'An action of a test agent': (size) => walk(size, (state) => state),
    'The same, with an async observe()': (size) => walk(size, async (state) => state),
    'A hand-off between handlers': (size) => rally(size, (answer) => answer),
    'The same, with async handlers': (size) => rally(size, async (answer) => answer),
  };
  const rows = [];
  for (const [What, job] of Object.entries(jobs)) {
    const microsecondsAt = async (size: number) => {
      const start = performance.now();
      await job(size);
      return (((performance.now() - start) * 1000) / size).toFixed(1);
    };
    await job(2000);
    rows.push({ What, 'µs, of 5,000': await microsecondsAt(5000), 'µs, of 50,000': await microsecondsAt(50_000) });
  }
  printTable('Test agents and handlers, in Jest', rows);
}, 120_000);
