import type { Readable } from 'node:stream';
import { createRedactor } from './redactor.js';

/**
 * Reads a stream, keeping its first and last `limit / 2` characters. Secrets are replaced before
 * anything is cut, so a cut cannot leave half of one. Call the result once, when the stream is done.
 */
export function captureOutput(stream: Readable, patterns: RegExp[], limit: number): () => string {
  const redactor = createRedactor(patterns);
  const half = Math.floor(limit / 2);
  let head = '';
  let tail = '';
  let length = 0;

  const keep = (text: string): void => {
    const room = half - head.length;
    head += text.slice(0, room);
    tail = (tail + text.slice(room)).slice(-half);
    length += text.length;
  };

  stream.setEncoding('utf8');
  stream.on('data', (chunk: string) => keep(redactor.write(chunk)));

  return () => {
    keep(redactor.end());
    const omitted = length - head.length - tail.length;
    const text = omitted > 0 ? `${head}\n[${omitted} characters truncated]\n${tail}` : head + tail;
    // A cut can split a surrogate pair, and some model APIs refuse a request over half of one.
    return text.replace(/\p{Surrogate}/gu, '');
  };
}
