import { contractNet, createSystem, explore, mockCounterpart, type TestSystem } from 'mas-jest';
import courier from './courier.asl';
import { dispatcher } from './dispatcher';

function depot(mas: TestSystem, others: string[] = []) {
  const couriers = [
    mas.agent('bike', courier, { beliefs: ['rate(1)', 'range(5)'] }),
    mas.agent('van', courier, { beliefs: ['rate(2)', 'range(50)'] }),
    mas.agent('taxi', courier, { beliefs: ['rate(3)', 'range(50)'] }),
  ];
  const names = [...couriers.map(({ name }) => name), ...others];
  return { couriers, office: mas.agent('office', dispatcher, { beliefs: [`couriers([${names}])`] }) };
}

test('each parcel goes to the cheapest courier that can take it', () => {
  const mas = createSystem();
  const { office } = depot(mas);

  office.achieve('ship(near, 4)');
  office.achieve('ship(far, 20)');
  office.achieve('ship(abroad, 900)');

  expect(mas).toFollowProtocol(contractNet);
  expect(office).toHoldBelief('status(near, delivered(bike, 4))');
  expect(office).toHoldBelief('status(far, delivered(van, 40))');
  expect(office).toHoldBelief('status(abroad, no_proposals)');
});

test('a cheaper bid after the deadline is rejected, and a silent courier holds nobody up', () => {
  const mas = createSystem();
  const drone = mockCounterpart(mas, 'drone', contractNet, 'answers late', { offer: 1, after: 150 });
  const barge = mockCounterpart(mas, 'barge', contractNet, 'stays silent');
  const { office } = depot(mas, ['drone', 'barge']);

  office.achieve('ship(near, 4)');

  expect(office).toEventuallyHoldBelief('status(near, delivered(bike, 4))', { within: 140 });
  expect(drone).toReceiveMessage('reject_proposal(_)');
  expect(mas).toFollowProtocol(contractNet, { excuse: [barge] });
});

test('with lost and late messages, everyone keeps to the protocol and no parcel is carried twice', () => {
  explore(
    (mas) => {
      const { couriers, office } = depot(mas);

      office.achieve('ship(near, 4)');

      expect(mas).toFollowProtocol(contractNet, { allowLoss: true });
      const carriers = couriers.filter((each) => each.query('carried(near)').length > 0);
      expect(carriers.length).toBeLessThanOrEqual(1);
      expect(office).toHoldBelief('status(near, _)');
      for (const { Courier } of office.query('status(near, delivered(Courier, _))')) {
        expect(mas.agent(String(Courier))).toHoldBelief('carried(near)');
      }
    },
    { faults: { drop: 0.2, delay: 0.3 } },
  );
});
