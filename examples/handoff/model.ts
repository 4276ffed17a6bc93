// Stands where a call to a provider would, so that the example needs no key. It follows the prompts to the letter.
import type { Model } from './desk';

export const literalModel: Model = async (instructions, text) => {
  for (const [, topic, colleague] of instructions.matchAll(/Send \w+ about a (\w+) to (\w+)/g)) {
    if (text.includes(topic)) return `HANDOFF ${colleague}`;
  }
  const [, fallback] = /the rest to (\w+)/.exec(instructions) ?? [];
  if (fallback !== undefined) return `HANDOFF ${fallback}`;
  return instructions.includes('Answer questions about a charge') ? 'We have refunded you.' : 'It is on its way.';
};
