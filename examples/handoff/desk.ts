// A help desk: a triage agent and two specialists, each an async function round a language model.
import type { Handler } from 'mas-jest';

export interface Ticket {
  text: string;
}

/** Takes instructions and a customer's text. It gives an answer, or `HANDOFF name`. */
export type Model = (instructions: string, text: string) => Promise<string>;

export const PROMPTS = {
  triage: 'Send questions about a charge to billing, and the rest to shipping.',
  billing: 'Answer questions about a charge. Send anything about a parcel to shipping.',
  shipping: 'Answer questions about a parcel. Send anything about a charge to billing.',
};

export function deskAgent(model: Model, instructions: string): Handler<Ticket> {
  return async ({ content }, { name, handOff }) => {
    const output = await model(instructions, content.text);
    const [, colleague] = /^HANDOFF (\w+)$/.exec(output) ?? [];
    if (colleague === undefined) return { by: name, text: output };
    handOff(colleague);
    return undefined;
  };
}
