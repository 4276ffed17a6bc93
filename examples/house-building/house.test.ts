import { join } from 'node:path';
import { createSystem, explore, loadProject, malevolentPlayer, mapClasses, mockPlan } from 'mas-jest';
import type { GroupBoard, TestSystem } from 'mas-jest';
import { Plot, Tenders } from './artifacts';

mapClasses({ Plot, Tenders });

const DAY = 86_400_000;

function start(mas: TestSystem) {
  const { agents } = loadProject(mas, join(__dirname, 'house.jcm'));
  return {
    olga: agents.olga,
    slate: agents.slate,
    site: mas.artifact<GroupBoard>('site'),
    build: mas.artifact('build'),
    plot: mas.artifact('plot'),
  };
}

function honestCrew(mas: TestSystem) {
  const { slate, site, build, plot } = start(mas);

  expect(site).toEventuallyBeWellFormed({ within: 60_000 });
  expect(slate).toPlayRole('roofer');
  expect(build).toEventuallyBeSatisfied({ within: 2 * DAY });
  expect(plot).toHaveObservable('built(walls, stone)');
  expect(plot).toHaveObservable('built(roof, slate)');
  expect(mas).toViolateNoNorm();
}

function impostor(mas: TestSystem) {
  const { olga, site, build, plot } = start(mas);
  const mallory = malevolentPlayer(mas, 'mallory', { role: 'roofer', in: site });

  expect(olga).toEventuallyHoldBelief('caught(mallory, impostor(roofer))', { within: 0 });
  expect(build).toEventuallyBeSatisfied();
  expect(mallory).not.toPlayRole('roofer');
  expect(plot).toHaveObservable('built(roof, slate)');
}

function lateRoofer(mas: TestSystem) {
  const { olga, slate, build, plot } = start(mas);
  mockPlan(slate, '+!roof', (me) => me.wait(30 * DAY));

  expect(slate).toEventuallyLeaveUnfulfilled('roof', { within: 4 * DAY });
  expect(olga).toEventuallyHoldBelief('caught(slate, late(roof))', { within: 0 });
  expect(build).toEventuallyBeSatisfied({ within: DAY });
  expect(plot).toHaveObservable('built(roof, olga)');
}

describe.each([
  ['the lowest bidders build the house, and break no norm', honestCrew],
  ['the owner catches an agent that takes a role it did not win', impostor],
  ['the owner catches a contractor that misses its deadline', lateRoofer],
])('%s', (_, scenario) => {
  test('in the default order', () => scenario(createSystem()));
  test('in other orders', () => explore(scenario, { runs: 30 }));
});
