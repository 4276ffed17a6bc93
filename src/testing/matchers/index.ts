import type { TermInput } from '../../runtime/term-input';
import { toHoldBelief } from './to-hold-belief';

export interface CoreMatchers<Result> {
  /** The formula follows from the agent's beliefs and rules now. It does not run the system. */
  toHoldBelief(formula: TermInput): Result;
}

export const coreMatchers = { toHoldBelief };
