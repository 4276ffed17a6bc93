import { Artifact, atom, type Observable, type Struct } from 'mas-jest';

const HOUR = 3_600_000;

/** Sealed-bid auctions, one for each role. The lowest bid wins. */
export class Tenders extends Artifact {
  readonly #open = new Map<string, { notice: Observable; best?: { bidder: string; price: number } }>();

  open(role: string, limit: number): void {
    this.#open.set(role, { notice: this.observable('tender', atom(role), limit) });
  }

  bid(role: string, price: number): void {
    const tender = this.#open.get(role) ?? this.fail(`No tender for ${role} is open.`);
    if (price < (tender.best?.price ?? Infinity)) tender.best = { bidder: this.caller, price };
  }

  close(role: string): Struct {
    const tender = this.#open.get(role);
    if (tender?.best === undefined) this.fail(`Nobody has bid for ${role}.`);
    tender.notice.remove();
    this.#open.delete(role);
    return atom(tender.best.bidder);
  }
}

/** The land that the house goes up on. Each job takes eight hours. */
export class Plot extends Artifact {
  *work(job: string) {
    const worker = this.caller;
    yield* this.wait(8 * HOUR);
    this.observable('built', atom(job), atom(worker));
  }
}
