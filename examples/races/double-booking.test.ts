// A race that needs no fault: only another order of steps.
import { createSystem, explore, invariant, type Program, type TestSystem } from 'mas-jest';
import guest from './guest.asl';
import fixedHotel from './hotel-fixed.asl';
import faultyHotel from './hotel.asl';

function twoGuestsBook(hotel: Program) {
  return (mas: TestSystem) => {
    mas.agent('hotel', hotel);
    const guests = [
      mas.agent('ann', guest, { goals: ['travel(1)'] }),
      mas.agent('bob', guest, { goals: ['travel(4)'] }),
    ];

    invariant(
      mas,
      'one guest a room',
      () => guests.filter((each) => each.query('booked(suite)').length > 0).length <= 1,
    );

    for (const each of guests) expect(each).toEventuallyHoldBelief('booked(suite) | full');
  };
}

test('one run hides the double booking', () => {
  twoGuestsBook(faultyHotel)(createSystem());
});

test('explore finds it', () => {
  expect(() => explore(twoGuestsBook(faultyHotel))).toThrow(/It takes 1 departure[^]*"one guest a room" is broken/);
});

test('no schedule at all breaks the atomic plan', () => {
  const { complete } = explore(twoGuestsBook(fixedHotel), { strategy: 'exhaustive' });

  expect(complete).toBe(true);
});
