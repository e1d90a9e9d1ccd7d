// A byte order mark is kept, because some harnesses reject a file over it. Bytes that are not
// UTF-8 throw, because writing them back as replacement characters would lose them.
import { attempt } from '../../lib/attempt.js';

const decoder = new TextDecoder('utf-8', { ignoreBOM: true, fatal: true });

/** The text of these bytes, or undefined when they are not UTF-8. */
export function decodeText(bytes: Uint8Array): string | undefined {
  return attempt(() => decoder.decode(bytes));
}

export function encodeText(text: string): Uint8Array {
  return Buffer.from(text, 'utf8');
}
