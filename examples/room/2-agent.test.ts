import { createSystem, mockAction, mockAgent, mockPlan, type Agent, type TestSystem } from 'mas-jest';
import roomAgent from './room.asl';

// One agent by itself. The test plays the thermometer, and doubles play the rest.
let mas: TestSystem;
let room: Agent;

beforeEach(() => {
  mas = createSystem();
  room = mas.agent('room', roomAgent, { beliefs: ['temperature(15)'] });
});

test('cools until the temperature has dropped to the target', () => {
  mockAction(room, 'startCooling', () => room.believe('state("cooling")'));
  mockAction(room, 'stopAirConditioner', () => room.forget('state(_)'));

  room.achieve('temperature(10)');

  for (const reading of [14, 12, 11]) {
    room.forget('temperature(_)');
    room.believe(`temperature(${reading})`);
    mas.settle();
    expect(room).toHoldBelief('state("cooling")');
  }
  room.forget('temperature(_)');
  room.believe('temperature(10)');

  expect(room).toEventuallyAchieve('temperature(10)');
  expect(room).not.toHoldBelief('state("cooling")');
});

test('leaves a room alone that is cool enough', () => {
  room.achieve('temperature(18)');

  expect(room).not.toPerformAction('startCooling');
});

test("takes a guest's wish as its goal", () => {
  const keepTemperature = mockPlan(room, '+!temperature(T)');
  const guest = mockAgent(mas, 'guest');

  guest.send(room, 'achieve', 'add_preference(21)');

  expect(guest).toReceiveMessage({ from: room, performative: 'tell', content: 'noted(21)' });
  expect(room).toEventuallyAchieve('temperature(21)');
  expect(keepTemperature).toHaveBeenCalledWith(expect.anything(), { T: 21 });
});
