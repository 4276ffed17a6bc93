import { createSystem, defineAgent, fipaRequest, mockCounterpart } from 'mas-jest';
import librarian from './librarian.asl';
import { reader } from './reader';

test('a reader in TypeScript borrows from a librarian in AgentSpeak', () => {
  const mas = createSystem();
  const library = mas.agent('librarian', librarian);
  const ann = mas.agent('ann', reader, { goals: ['get("Emma")'] });

  expect(mas).toFollowProtocol(fipaRequest, { replyWithin: 200 });
  expect(ann).toHoldBelief('loan("Emma", days(14))');
  expect(library).toHoldBelief('lent("Emma", ann)');
});

test('the librarian refuses a reference book, and fails to find a missing one', () => {
  const mas = createSystem();
  mas.agent('librarian', librarian);
  const ann = mas.agent('ann', reader, { goals: ['get("Atlas")', 'get("Dune")'] });

  expect(mas).toFollowProtocol(fipaRequest);
  expect(ann).toHoldBelief('bought("Atlas", refused(reference_only))');
  expect(ann).toHoldBelief('bought("Dune", failed(not_on_shelf))');
});

test.each([
  ['refuses', { reason: 'closed' }, 'refused(closed)'],
  ['fails', { reason: 'flood' }, 'failed(flood)'],
  ['answers late', { after: 5000 }, 'timeout'],
  ['stays silent', {}, 'timeout'],
] as const)('the reader buys the book if the librarian %s', (conduct, options, why) => {
  const mas = createSystem();
  mockCounterpart(mas, 'librarian', fipaRequest, conduct, options);
  const ann = mas.agent('ann', reader, { goals: ['get("Emma")'] });

  expect(ann).toEventuallyHoldBelief(`bought("Emma", ${why})`, { within: 1000 });
});

test('a request that never returns fails its test', () => {
  const mas = createSystem();
  mockCounterpart(mas, 'librarian', fipaRequest, 'stays silent');
  const patient = defineAgent(`
    { include("$mas-jest/request-initiator.asl") }
    +!get(Title) <- !request(librarian, lend(Title), _).
  `);
  mas.agent('bob', patient, { goals: ['get("Emma")'] });

  expect(() => expect(mas).toFollowProtocol(fipaRequest)).toThrow('librarian still owes bob agree("bob-1")');
});
