import { once } from '../../lib/collections/remembered.js';
import { withDecoded } from './urls.js';

/**
 * A long secret is sought in overlapping pieces. That keeps every match short, and also catches a
 * value which a program cuts off or prints one line at a time.
 */
const PIECE_LENGTH = 32;
const PIECE_STEP = 16;

/** Shorter than this, a part or an encoding of a secret would match ordinary text. */
const SHORTEST_PART = 4;
const SHORTEST_LINE = 12;

/** No match is longer: a character is up to four bytes, and a byte takes under eight to spell. */
export const LONGEST_MATCH = PIECE_LENGTH * 4 * 8;

const BASE64_DIGIT = '[\\w+/-]';
const BASE64_SYMBOLS = new Map([
  ['+', '(?:[+-]|%2[Bb])'],
  ['/', '(?:[/_]|%2[Ff])'],
]);

/** `xxd` and `hexdump -C` start each line with an offset, and end it with the same bytes as text. */
const BETWEEN_BYTES = String.raw`(?:[\s:]{0,3}|(?:  .{16,18})?\r?\n[\da-f]{7,8}:? {1,2})`;
const REST_OF_DUMP_LINE = String.raw`(?:(?<=(?:^|\n)[\da-f]{8}[: ] [ \da-f]{2,48}).{0,80})?`;

/** One way in which a piece of a secret can stand in a text. */
export interface Spelling {
  /** The plain form. Every match holds its letters and digits, in one case or the other. */
  plain: string;
  /** Making and running an expression is costly, and few are ever needed. */
  pattern(): RegExp;
}

/** A secret as typed, in JSON, base64, hex and URL encoding. */
export function spellingsOf(secret: string): Spelling[] {
  return [...new Set(sensitiveTexts(secret).flatMap(piecesOf))].flatMap((piece) => [
    spelling(piece, () => typedPattern(piece)),
    ...encodings(Buffer.from(piece)),
  ]);
}

/** Global expressions that find every spelling of these secrets. */
export function secretPatterns(secrets: Iterable<string>): RegExp[] {
  return [...new Set(secrets)].flatMap(spellingsOf).map((one) => one.pattern());
}

function spelling(plain: string, source: () => string): Spelling {
  return { plain, pattern: once(() => new RegExp(source(), 'g')) };
}

/** The secret, and the parts and spellings of it that programs print on their own. */
function sensitiveTexts(secret: string): string[] {
  const lines = secret.split(/\r?\n/).filter((line) => line.length >= SHORTEST_LINE);
  const parts = [secret.trim(), ...urlPasswords(secret), ...lines].filter(
    (part) => part.length >= SHORTEST_PART,
  );
  const texts = [secret, ...parts].flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]);
  return [...new Set(texts)];
}

function urlPasswords(secret: string): string[] {
  const password = /^[\w+.:-]{1,40}:\/\/[^:/@]*:([^/]+)@/.exec(secret)?.[1];
  return password === undefined ? [] : withDecoded(password);
}

function piecesOf(text: string): string[] {
  const characters = Array.from(text);
  if (characters.length === 0) return [];

  const pieces = [characters.slice(-PIECE_LENGTH).join('')];
  for (let start = 0; start + PIECE_LENGTH < characters.length; start += PIECE_STEP) {
    pieces.push(characters.slice(start, start + PIECE_LENGTH).join(''));
  }
  return pieces;
}

/** Encoders disagree on which characters to escape, so each one may be either way. */
function typedPattern(piece: string): string {
  const characters = Array.from(piece, (character) => {
    const escaped = Array.from(Buffer.from(character), (byte) => `%(?:25)?${hexDigits(byte)}`).join(
      '',
    );
    return `(?:${escaped}|${jsonEscape(character)}|${literalPattern(character)})`;
  });
  return characters.join('');
}

function jsonEscape(character: string): string {
  const units = character.split('').map((unit) => unit.charCodeAt(0));
  return units.map((unit) => `\\\\u${hexDigits(unit >> 8)}${hexDigits(unit & 0xff)}`).join('');
}

function literalPattern(character: string): string {
  if (character === ' ') return '[ +]';
  if (character === '\n') return '\\r?\\n';
  if (/\w/.test(character)) return character;
  // Shells, and some writers of JSON, put a backslash before a symbol. JSON within JSON has three.
  const backslash = character === '\\' ? '' : '\\\\{0,3}';
  return backslash + character.replace(/[$()*+.?[\\\]^{|}]/, '\\$&');
}

function encodings(bytes: Buffer): Spelling[] {
  if (bytes.length < SHORTEST_PART) return [];
  const hex = spelling(
    bytes.toString('hex'),
    () => Array.from(bytes, hexDigits).join(BETWEEN_BYTES) + REST_OF_DUMP_LINE,
  );
  return [hex, ...[0, 1, 2].map((offset) => inBase64(bytes, offset))];
}

function hexDigits(byte: number): string {
  const digits = byte.toString(16).padStart(2, '0');
  return digits.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
}

/**
 * Inside a longer text, such as `user:password`, the secret can start at any of three offsets in
 * a base64 group. The digit at either end may then mix its bits with a neighbour's.
 */
function inBase64(bytes: Buffer, offset: number): Spelling {
  const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString('base64');
  const start = (offset * 8) / 6;
  const end = ((offset + bytes.length) * 8) / 6;

  const certain = encoded.slice(Math.ceil(start), Math.floor(end));
  const mixedDigitAt = (border: number): string => (border % 1 === 0 ? '' : `${BASE64_DIGIT}?`);

  return spelling(certain, () => {
    const digits = Array.from(certain, (digit) => BASE64_SYMBOLS.get(digit) ?? digit);
    // Encoders wrap their lines.
    return `${mixedDigitAt(start)}${digits.join('(?:\\r?\\n|\\\\n)?')}${mixedDigitAt(end)}={0,2}`;
  });
}
