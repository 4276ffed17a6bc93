import { createSystem } from 'mas-jest';
import { assistant } from './assistant';
import { Hvac } from './hvac';
import roomAgent from './room.asl';

function sharedRoom() {
  const mas = createSystem();
  const hvac = mas.artifact('hvac', new Hvac(25));
  const room = mas.agent('room', roomAgent, { focus: [hvac] });
  const ada = mas.agent('ada', assistant, { beliefs: ['wish(23)'] });
  const ben = mas.agent('ben', assistant, { beliefs: ['wish(25)'] });
  return { hvac, room, ada, ben };
}

test('wishes for 23 and 25 degrees give 24', () => {
  const { room, ada, ben } = sharedRoom();

  expect(room).toEventuallyAchieve('temperature(24)');
  expect(ada).toReceiveMessage('noted(23)');
  expect(ben).toReceiveMessage('noted(25)');
  expect(room.beliefs).toMatchInlineSnapshot(`
   preference(ada,23).
   preference(ben,25).
   state("idle")[artifact_name(hvac)].
   temperature(24)[artifact_name(hvac)].
  `);
});

test("a new wish replaces the same guest's old one", () => {
  const { hvac, room, ben } = sharedRoom();
  expect(room).toEventuallyAchieve('temperature(24)');

  ben.believe('wish(19)');

  expect(room).toEventuallyAchieve('temperature(21)');
  expect(room).not.toHoldBelief('preference(ben, 25)');
  expect(hvac).toHaveObservable('state("idle")');
});
