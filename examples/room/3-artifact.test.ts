import { createSystem, mockAction } from 'mas-jest';
import { Hvac } from './hvac';
import roomAgent from './room.asl';

function roomAt(temperature: number) {
  const mas = createSystem();
  const hvac = mas.artifact('hvac', new Hvac(temperature));
  const room = mas.agent('room', roomAgent, { focus: [hvac] });
  return { mas, hvac, room };
}

describe('with the real HVAC', () => {
  test('cools from 25 to 21 degrees within a second, then switches off', () => {
    const { hvac, room } = roomAt(25);

    room.achieve('temperature(21)');

    expect(room).toEventuallyAchieve('temperature(21)', { within: 1000 });
    expect(hvac).toHaveObservable('state("idle")');
    expect(hvac).toMatchInlineSnapshot(`
     artifact hvac {
       state("idle").
       temperature(21).
     }
    `);
  });

  test('starts again when the room warms up', () => {
    const { mas, hvac, room } = roomAt(21);
    room.achieve('temperature(21)');
    mas.advance(3_600_000);

    hvac.temperature.value = 22;

    expect(room).toPerformAction('startCooling');
    expect(room).toPerformAction('stopAirConditioner');
    expect(hvac).toHaveObservable('temperature(21)');
  });
});

describe('with its operation mocked', () => {
  test('asks for cooling once, however long the room stays warm', () => {
    const { mas, hvac, room } = roomAt(25);
    const startCooling = mockAction(room, 'startCooling');

    room.achieve('temperature(21)');
    mas.advance(3_600_000);

    expect(startCooling).toHaveBeenCalledTimes(1);
    expect(hvac).toHaveObservable('temperature(25)');
  });

  test('fails its goal if the HVAC does not start', () => {
    const { room } = roomAt(25);
    mockAction(room, 'startCooling').mockReturnValue(false);

    room.achieve('temperature(21)');

    expect(room).toEventuallyFail('temperature(21)');
  });
});
