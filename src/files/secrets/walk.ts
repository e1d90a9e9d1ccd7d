import { remembered } from '../../lib/collections/remembered.js';
import { isTable, type KeyPath, type Value } from '../documents/value.js';
import { literalIn } from './literals.js';
import { type Suspicion, suspicionOf } from './names.js';
import { blankReferences } from './references.js';
import { mayHoldSecret, scanString } from './scan.js';
import { type Hit, merged, shifted } from './span.js';

/** A secret with its value, which must not leave this folder. */
export interface Sighting {
  path: KeyPath;
  what: string;
  value: string;
  /** The name that gave it away is its key or its option, so `what` already says where it is. */
  named: boolean;
}

/** Fields of sentences and examples. */
const PROSE =
  /^(?:reason|description|justification|prompt|\w*[mM]essage|\w*instructions|blocks|passes|match|not_match)$/;
const ENV_TABLE = /^env(?:ironment)?$/;
const HEADER_TABLE = /headers$/i;
/** Its keys are headers, and its values are the names of variables. */
const VARIABLE_TABLE = 'env_http_headers';

/** Every secret in the strings and keys of a parsed document. */
export function sightingsIn(root: Value | undefined): Sighting[] {
  const sightings: Sighting[] = [];
  const path: (string | number)[] = [];
  // Keys, and most values of a server, stand many times in one file.
  const inProse = remembered((text) => scanString(text, 'prose'));
  const inConfig = remembered((text) => scanString(text, 'config'));
  const isPlain = remembered((text) => !mayHoldSecret(text));

  const look = (text: string, named?: Hit): void => {
    if (!named && isPlain(text)) return;
    const field = path.findLast((key) => typeof key === 'string') ?? '';
    const scanned = PROSE.test(field) ? inProse(text) : inConfig(text);
    for (const { start, end, what } of named ? merged([named, ...scanned]) : scanned) {
      const value = text.slice(start, end);
      sightings.push({ path: [...path], what, value, named: what === named?.what });
    }
  };

  const visit = (value: Value | undefined, previous?: Value): void => {
    if (typeof value === 'string') {
      look(value, underKey(value, path) ?? asArgument(value, path, previous));
    } else if (Array.isArray(value)) {
      value.forEach((item, index) => {
        path.push(index);
        visit(item, value[index - 1]);
        path.pop();
      });
    } else if (isTable(value)) {
      const name = value.name ?? value.key;
      for (const key of Object.keys(value)) {
        path.push(key);
        look(key);
        visit(value[key], name);
        path.pop();
      }
    }
  };

  visit(root);
  return sightings;
}

function underKey(text: string, path: KeyPath): Hit | undefined {
  const depth = path.findLastIndex((key) => typeof key === 'string');
  const key = String(path[depth] ?? '');
  const suspicion = suspicionOf(key);
  if (suspicion === undefined) return undefined;

  const table = String(path[depth - 1] ?? '');
  const holdsNames = table === VARIABLE_TABLE || depth < path.length - 1;
  return hitIn(text, holdsNames ? 'possible' : suspicion, describeKey(key, table));
}

function describeKey(key: string, table: string): string {
  if (ENV_TABLE.test(table)) return `the env value \`${key}\``;
  return HEADER_TABLE.test(table) ? `the header \`${key}\`` : `the value of \`${key}\``;
}

/** `["--token", x]`, `["--token=x"]`, `["-e", "TOKEN=x"]`, or `{ name: "TOKEN", value: x }`. */
function asArgument(text: string, path: KeyPath, previous: Value | undefined): Hit | undefined {
  const key = path.at(-1);
  const isItem = typeof key === 'number';

  if (typeof previous === 'string' && (isItem ? previous.startsWith('-') : key === 'value')) {
    const suspicion = suspicionOf(previous);
    const hit = suspicion && hitIn(text, suspicion, `the value of \`${previous}\``);
    if (hit) return hit;
  }

  // No shell reads an argument, so its value runs to the end, whatever punctuation it holds.
  const [, name, value] = (path.at(-2) === 'args' && /^([\w.-]+)=(\S+)$/.exec(text)) || [];
  if (name === undefined || value === undefined) return undefined;
  const suspicion = suspicionOf(name);
  const hit = suspicion && hitIn(value, suspicion, `the value of \`${name}\``);
  return hit && shifted(hit, name.length + 1);
}

function hitIn(text: string, suspicion: Suspicion, what: string): Hit | undefined {
  const span = literalIn(blankReferences(text), suspicion);
  return span && { ...span, what };
}
