// A bug that needs a fault: when the receipt is lost, the payer orders again.
import { createSystem, explore, faults, type Program, type TestSystem } from 'mas-jest';
import { faultyBank, fixedBank, payer } from './payments';

function paysOnce(program: Program) {
  return (mas: TestSystem) => {
    const bank = mas.agent('bank', program, { beliefs: ['balance(100)'] });
    const ann = mas.agent('ann', payer, { goals: ['pay(rent, 30)'] });

    expect(ann).toEventuallyAchieve('pay(rent, 30)', { within: 100 });
    mas.settle();
    expect(bank).toHoldBelief('balance(70)');
  };
}

test('with a perfect network, the faulty bank looks right', () => {
  explore(paysOnce(faultyBank));
});

test('one lost message makes it pay twice', () => {
  expect(() => explore(paysOnce(faultyBank), { faults: { drop: 0.2 } })).toThrow('receipt(rent) is dropped');
});

test('the same fault, scripted, guards the fix', () => {
  const mas = createSystem();
  faults(mas).drop('receipt(_)');

  paysOnce(fixedBank)(mas);
});

test('the fixed bank survives every kind of message fault', () => {
  explore(paysOnce(fixedBank), { faults: { drop: 0.2, delay: 0.2, duplicate: 0.2, reorder: 0.2, partition: 0.1 } });
});
