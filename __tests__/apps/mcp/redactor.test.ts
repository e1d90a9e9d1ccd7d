import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { createRedactor, redact } from '../../../src/apps/mcp/child/redactor.js';
import { secretPatterns } from '../../../src/files/secrets/spellings.js';
import { SECRET } from '../../support/mcp.js';

const encoded = (encoding) => (text) => Buffer.from(text).toString(encoding);

const SPELLINGS = {
  typed: (text) => text,
  json: (text) => JSON.stringify(text).slice(1, -1),
  base64: encoded('base64'),
  base64url: encoded('base64url'),
  'wrapped base64': (text) => encoded('base64')(text).replace(/.{16}(?=[^=]{2})/g, '$&\n'),
  hex: encoded('hex'),
  'upper-case hex': (text) => encoded('hex')(text).toUpperCase(),
  'spaced hex': (text) => encoded('hex')(text).replace(/..(?=.)/g, '$& '),
  'a URL component': encodeURIComponent,
  'a URL': encodeURI,
  'a form': (text) => new URLSearchParams({ a: text }).toString().slice(2),
};

const secrets = fc.string({ unit: 'grapheme', minLength: 8, maxLength: 90, size: 'max' });

test.each(Object.entries(SPELLINGS))('a secret in %s goes whole, at any border', (_, spell) => {
  const padding = fc.integer({ min: 0, max: 2100 });
  const size = fc.integer({ min: 7, max: 1500 });

  const property = fc.property(secrets, padding, padding, size, (secret, lead, trail, chunk) => {
    const [before, after] = [`${'.'.repeat(lead)}«`, `»${'.'.repeat(trail)}`];
    const text = before + spell(secret) + after;
    const redactor = createRedactor(secretPatterns([secret]));
    let output = '';
    for (let at = 0; at < text.length; at += chunk)
      output += redactor.write(text.slice(at, at + chunk));
    expect(output + redactor.end()).toBe(`${before}[redacted]${after}`);
  });
  fc.assert(property, { numRuns: 12, seed: 1 });
});

test.each(['a:', 'ab:', 'abc:'])('a secret after %s in one base64 text is found', (user) => {
  const output = redact(btoa(`${user}${SECRET}!`), secretPatterns([SECRET]));
  expect(output).toMatch(/^\w{2,5}\[redacted\][\w=]{0,4}$/);
});

test("a URL's password is redacted on its own, as written and decoded", () => {
  const patterns = secretPatterns([`postgres://app:${encodeURIComponent(SECRET)}@db/app`]);
  expect(redact(`app: ${SECRET} at db`, patterns)).toBe('app: [redacted] at db');
});

test('a secret that holds another leaves no remainder', () => {
  const patterns = secretPatterns(['plum', 'a-plum-tree', 'tree-house']);
  expect(redact('<a-plum-tree-house>', patterns)).toBe('<[redacted]>');
});

test('each line of a long secret is redacted, whatever is put before it', () => {
  const lines = ['first-line-of-a-key', 'second-line-of-a-key'];
  const output = redact(`1 ${lines[0]}\r\n2 ${lines[1]}`, secretPatterns([lines.join('\n')]));
  expect(output).toBe('1 [redacted]\r\n2 [redacted]');
});

test('other text is untouched', () => {
  const text = 'plum Tree 42 é 🌳\n'.repeat(300);
  expect(redact(text, secretPatterns([SECRET, '']))).toBe(text);
});
