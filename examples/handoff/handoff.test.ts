import { createSystem, explore, faults, handlerAgent, mockAgent, recorded, type TestSystem } from 'mas-jest';
import { deskAgent, PROMPTS, type Model } from './desk';
import { literalModel } from './model';

function openDesk(mas: TestSystem, model: Model = literalModel, prompts = PROMPTS) {
  for (const [name, instructions] of Object.entries(prompts)) handlerAgent(mas, name, deskAgent(model, instructions));
  return mockAgent(mas, 'customer');
}

const BOTH = { text: 'There is a charge for a parcel that never came.' };

test('a question about a charge goes to billing, which answers the customer', async () => {
  const mas = createSystem();
  // The model was called once. Since then its answers have come from __recordings__.
  const customer = openDesk(mas, recorded('model', literalModel));

  customer.send('triage', 'tell', { text: 'Why is there a second charge?' });

  await expect(customer).toReceiveMessage({
    from: 'billing',
    content: { by: 'billing', text: expect.stringContaining('refunded') },
  });
  await expect(mas.agent('shipping')).not.toReceiveMessage({});
});

test('a question for both specialists goes round in a loop', async () => {
  const mas = createSystem();
  const customer = openDesk(mas);
  // Without this line the test fails, and shows the cycle with its messages.
  mas.expectError('Hand-off loop: shipping -> billing -> shipping');

  customer.send('triage', 'tell', BOTH);

  await expect(customer).not.toReceiveMessage({});
});

test('once billing keeps what it is given, each customer is answered in every order', () =>
  explore(
    async (mas) => {
      const customer = openDesk(mas, literalModel, { ...PROMPTS, billing: 'Answer questions about a charge.' });
      const other = mockAgent(mas, 'other');

      customer.send('triage', 'tell', BOTH);
      other.send('triage', 'tell', { text: 'Where is my parcel?' });

      await expect(customer).toReceiveMessage({ from: 'billing' });
      await expect(other).toReceiveMessage({ from: 'shipping' });
    },
    { runs: 50 },
  ));

test('a lost hand-off leaves the customer with no answer', async () => {
  const mas = createSystem();
  const customer = openDesk(mas);
  faults(mas).drop({ from: 'triage' });

  customer.send('triage', 'tell', { text: 'Where is my parcel?' });

  await expect(customer).not.toReceiveMessage({});
});
