import { createSystem, term } from 'mas-jest';
import roomAgent from './room.asl';

// A rule needs only beliefs, so nothing runs here.
const roomAt = (temperature: number) =>
  createSystem().agent('room', roomAgent, { beliefs: [term`temperature(${temperature})`] });

test('a room at 15 degrees is warmer than 10', () => {
  expect(roomAt(15)).toHoldBelief('warmer_than(10)');
});

test.each([15, 20])('a room at 15 degrees is not warmer than %d', (limit) => {
  expect(roomAt(15)).not.toHoldBelief(term`warmer_than(${limit})`);
});

test('the rule follows the beliefs', () => {
  const room = roomAt(15);

  room.forget('temperature(_)');
  room.believe('temperature(22)');

  expect(room).toHoldBelief('warmer_than(20)');
  expect(room.query('temperature(C)')).toEqual([{ C: 22 }]);
});
