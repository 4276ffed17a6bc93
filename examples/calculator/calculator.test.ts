import { createSystem, mockAgent, type Agent, type TestSystem } from 'mas-jest';
import { calculator, surveyor } from './calculator';

let mas: TestSystem;
let calc: Agent;

// Each test has a system of its own, so none depends on what another left behind.
beforeEach(() => {
  mas = createSystem();
  calc = mas.agent('calc', calculator);
});

test('a goal returns a value', () => {
  calc.achieve('square(4, Result)');

  expect(calc).toEventuallyAchieve('square(4, 16)');
});

test('a goal changes a belief', () => {
  calc.achieve('add(5)');

  expect(calc).toEventuallyAchieve('add(5)');
  expect(calc).toHoldBelief('total(5)');
});

test('the agent reacts to a belief that is injected, and again when it is extracted', () => {
  calc.believe('memory(7)');
  expect(calc).toEventuallyHoldBelief('total(7)');

  calc.forget('memory(7)');
  expect(calc).toEventuallyHoldBelief('total(0)');
});

test('a test creates an agent, uses it and ends it', () => {
  const client = mockAgent(mas, 'client');
  const spare = mas.agent('spare', calculator);

  client.send(spare, 'askOne', 'square(3, Result)');
  expect(client).toReceiveMessage({ from: spare, content: 'square(3, 9)' });

  spare.kill();
  client.send(spare, 'askOne', 'square(3, Result)');
  expect(client).not.toReceiveMessage({ from: spare });
});

test('an agent creates a helper and ends it', () => {
  const agent = mas.agent('surveyor', surveyor, { goals: ['area(12, Area)'] });

  expect(agent).toEventuallyAchieve('area(12, 144)');
  expect(mas.agents.map(({ name }) => name)).toEqual(['calc', 'surveyor']);
});
