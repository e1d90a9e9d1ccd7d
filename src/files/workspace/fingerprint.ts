import { createHash } from 'node:crypto';
import { decodeText } from './text.js';

/** SHA-256, in hex, of content with its line ends as LF: git may check text out either way. */
export function fingerprint(content: Uint8Array | string): string {
  const text = typeof content === 'string' ? content : decodeText(content);
  return createHash('sha256')
    .update(text?.replaceAll('\r\n', '\n') ?? content)
    .digest('hex');
}
