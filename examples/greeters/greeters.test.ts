import { createOrganisation, createSystem, idlePlayer, mockAgent, obedientPlayer } from 'mas-jest';
import { school } from './school';
import { student } from './student';

function open(specification = school()) {
  const mas = createSystem();
  const org = createOrganisation(mas, 'school', specification, { groups: { team: {} }, schemes: { lesson: {} } });
  const enrol = (name: string, role: string) =>
    mas.agent(name, student, { beliefs: [`prefers(${role})`], focus: [org.board] });
  return { mas, org, team: org.groups.team, lesson: org.schemes.lesson, enrol };
}

describe('roles', () => {
  test('a student adopts its role when the group appears', () => {
    const mas = createSystem();
    const org = createOrganisation(mas, 'school', school());
    const ada = mas.agent('ada', student, { beliefs: ['prefers(greeter)'], focus: [org.board] });
    expect(ada).not.toEventuallyPlayRole('greeter');

    org.board.createGroup('team', 'team');

    expect(ada).toEventuallyPlayRole('greeter');
  });

  test('it swaps its role when another takes the same one, while the group is not well formed', () => {
    const { team, enrol } = open();
    const ada = enrol('ada', 'greeter');
    expect(ada).toEventuallyPlayRole('greeter');

    const ben = enrol('ben', 'greeter');
    enrol('cat', 'computer');

    expect(team).toEventuallyBeWellFormed();
    expect(ada).toPlayRole('observer');
    expect(ada).not.toPlayRole('greeter');
    expect(ben).toPlayRole('greeter');
  });
});

describe('a changed specification', () => {
  test('with two greeters needed, three students are too few', () => {
    const { team, lesson, enrol } = open(school({ greeters: 2 }));
    enrol('ada', 'greeter');
    enrol('ben', 'observer');
    enrol('cat', 'computer');
    expect(team).not.toEventuallyBeWellFormed();

    enrol('dan', 'greeter');

    expect(lesson).toEventuallyBeSatisfied();
  });

  test('a greeter that is obliged to compute does so', () => {
    const { mas, team, enrol } = open(school({ greetersCompute: true }));
    const ada = enrol('ada', 'greeter');
    obedientPlayer(mas, 'ben', { role: 'observer', in: team });
    idlePlayer(mas, 'cat', { role: 'computer', in: team, commits: false });

    expect(ada).toEventuallyFulfil('compute');
    expect(ada).toHoldBelief('pi(_)');
  });

  test('permissions alone move no obedient agent', () => {
    const { lesson, enrol } = open(school({ type: 'permission' }));
    const ada = enrol('ada', 'greeter');
    enrol('ben', 'observer');
    enrol('cat', 'computer');

    expect(ada).toEventuallyHoldBelief('permission(ada, _, committed(ada, mGreeting, lesson), _)');
    expect(lesson).not.toEventuallyBeWellFormed();
  });
});

test('obedience: the students take on the lesson, and meet every obligation', () => {
  const { org, lesson, enrol } = open();
  const ada = enrol('ada', 'greeter');
  enrol('ben', 'observer');
  enrol('cat', 'computer');

  expect(ada).toEventuallyFulfil('mGreeting');
  expect(ada).toEventuallyFulfil('greeting');
  expect(lesson).toEventuallyBeSatisfied();
  expect(org).toViolateNoNorm();
  expect(org).toMatchSnapshot();
});

test('reputation: a student tells everyone who fulfils an obligation, and only them', () => {
  const { mas, team, enrol } = open();
  const teacher = mockAgent(mas, 'teacher');
  const ada = enrol('ada', 'computer');
  obedientPlayer(mas, 'ben', { role: 'observer', in: team, after: 1000 });
  const cat = idlePlayer(mas, 'cat', { role: 'greeter', in: team });

  expect(teacher).toReceiveMessage({ from: ada, content: 'reliable(ben, done(lesson, observe, ben))' });
  expect(cat).toEventuallyLeaveUnfulfilled('greeting', { within: 60_000 });
  expect(teacher).not.toReceiveMessage('reliable(cat, done(_, _, _))');
});
