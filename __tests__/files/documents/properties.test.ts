import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { parseTOML } from 'toml-eslint-parser';
import type { Format } from '../../../src/files/documents/model.js';
import { parseDocument } from '../../../src/files/documents/parse.js';
import { rewriteDocument } from '../../../src/files/documents/rewrite.js';
import {
  canonical,
  cloneValue,
  type Table,
  type Value,
} from '../../../src/files/documents/value.js';
import * as any from './arbitrary.js';
import { edited, read, undone } from './support.js';

const RUNS = { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 300), endOnFailure: true };
const forAll = (property: (pick: any.Pick) => void) =>
  fc.assert(fc.property(any.picks, property), RUNS);

const calls = (pick: any.Pick) =>
  Array.from({ length: pick([0, 1, 2, 4]) }, () => any.anyCall(pick));
const someLines = (pick: any.Pick) =>
  Array.from({ length: pick([0, 1, 3, 6]) }, () => pick(['a', 'b', '', '# note']));

interface Subject {
  format: Format;
  write(pick: any.Pick): string;
  grow(value: Value, pick: any.Pick): void;
  scramble(value: Value, pick: any.Pick): Value;
}

const subjects: Subject[] = [
  { ...any, format: 'json', write: (pick) => `${any.writeJson(any.anyTable(pick), pick)}\n` },
  { ...any, format: 'toml', write: (pick) => any.writeToml(any.anyTable(pick), pick) },
  {
    format: 'starlark',
    write: (pick) => any.writeStarlark(calls(pick), pick),
    grow: (value, pick) =>
      (value as Value[]).push({ call: 'new', arguments: any.anyCall(pick).arguments }),
    scramble: (value, pick) =>
      (value as Table[]).flatMap((call) => pick([[], [call], [...calls(pick), call], calls(pick)])),
  },
  {
    format: 'lines',
    write: (pick) =>
      someLines(pick)
        .map((line) => `${line}\n`)
        .join(''),
    grow: (value, pick) => (value as Value[]).push(...someLines(pick), 'new'),
    scramble: (_, pick) => someLines(pick),
  },
  {
    format: 'frontmatter',
    write: (pick) =>
      edited('frontmatter', 'Body\n', (value) => Object.assign(value, any.anyTable(pick))),
    grow: (value, pick) => ((value as Table).new = any.anyValue(pick)),
    scramble: any.scramble,
  },
];

const notes = (text: string) => text.split('note').length - 1;

describe.each(subjects)('$format', (subject) => {
  const { format } = subject;
  const anyText = (pick: any.Pick) => any.savedSomehow(subject.write(pick), pick);

  test('any change can be written', () => {
    forAll((pick) => {
      const document = read(format, anyText(pick));
      const intended = subject.scramble(cloneValue(document.value ?? {}), pick);
      const text = rewriteDocument(document, intended);
      expect(canonical(read(format, text).value ?? {})).toBe(canonical(intended));
    });
  });

  test('additions keep every comment, and taking them out restores every byte', () => {
    forAll((pick) => {
      const original = anyText(pick);
      const grown = edited(format, original, (value) => subject.grow(value, pick));
      expect(notes(grown)).toBeGreaterThanOrEqual(notes(original));
      expect(undone(format, grown, original)).toBe(original);
    });
  });

  test('damaged text gives a document or a fault, which never quotes it', () => {
    const debris = [
      ...'"\'\\[]{}(),:=#\n\r\t\0*&-.'.split(''),
      '"""',
      '---\n',
      '/*',
      '\uFEFF',
      '\\u',
      '',
    ];
    forAll((pick) => {
      let text = anyText(pick);
      for (let round = 0; round < 6; round++) {
        const at = pick([...Array(text.length + 1).keys()]);
        text = text.slice(0, at) + pick([...debris, 'hunter2']) + text.slice(at + pick([0, 1, 5]));
        const { document, fault } = parseDocument(format, text);
        const { line, column } =
          fault?.position ?? document?.quirks[0]?.position ?? document!.locate(['a']);
        expect(column).toBeGreaterThanOrEqual(1);
        expect(line).toBeLessThanOrEqual(text.split('\n').length);
        expect(JSON.stringify(fault ?? {})).not.toContain('hunter2');
      }
    });
  });
});

test('TOML that was valid 1.0 stays so, by another parser', () => {
  forAll((pick) => {
    const document = read('toml', any.writeToml(any.anyTable(pick), pick));
    const text = rewriteDocument(document, any.scramble(cloneValue(document.value!), pick));
    expect(() => parseTOML(text, { tomlVersion: '1.0' })).not.toThrow();
  });
});

test('JSON is a document with no quirk exactly when JSON.parse accepts it', () => {
  forAll((pick) => {
    const clean = JSON.stringify(any.anyTable(pick), null, pick([0, 2]));
    const at = pick([...Array(clean.length).keys()]);
    const text =
      clean.slice(0, at) +
      pick([...',"\\0-.e\t\v\u00a0\u2028'.split(''), '/**/', '']) +
      clean.slice(at + pick([0, 1]));
    const { document } = parseDocument('json', text);
    const isStrict = document?.quirks.every(({ kind }) => kind === 'duplicate-key');
    if (isStrict) expect(canonical(document?.value)).toBe(canonical(JSON.parse(text)));
    else expect(() => JSON.parse(text)).toThrow();
  });
});
