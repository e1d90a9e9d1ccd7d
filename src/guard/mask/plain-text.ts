import { isPayload, optionalText } from '../payload.js';

// For the harnesses in which a hook can replace a result only by refusing it, with a text.

export const RAN = 'The call ran. This is its result, with credentials hidden by checkrein.';

/** A result as the model would have read it: a text, or the texts of its parts. */
export function plainText(result: unknown): string {
  if (typeof result === 'string') return result;
  if (Array.isArray(result)) return result.map(plainText).join('\n');
  if (isPayload(result) && Array.isArray(result.content) && !result.structuredContent) {
    return plainText(result.content);
  }
  return optionalText(result, 'text') ?? JSON.stringify(result);
}
