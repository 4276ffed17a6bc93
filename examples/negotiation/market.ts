import { join } from 'node:path';
import { defineDomain, loadProfile, negotiationScenario, strategies } from 'mas-jest';

const domain = defineDomain({
  price: ['low', 'medium', 'high'],
  quantity: ['1', '2', '3'],
  delivery: ['fast', 'normal', 'slow'],
});

export const buyer = loadProfile(join(__dirname, 'profiles/buyer.json'), domain);
export const seller = loadProfile(join(__dirname, 'profiles/seller.json'), domain);

/** The strategy or the agent under test buys from a Boulware seller, and opens. */
export const againstBoulware = negotiationScenario({
  profile: buyer,
  opponent: { profile: seller, strategy: strategies.boulware() },
  deadline: 100,
});
