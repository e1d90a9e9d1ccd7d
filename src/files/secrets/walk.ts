import { remembered } from '../../lib/collections/remembered.js';
import { isTable, type KeyPath, type Value } from '../documents/value.js';
import { literalIn } from './literals.js';
import { type Suspicion, suspicionOf } from './names.js';
import { blankReferences } from './references.js';
import { scanString } from './scan.js';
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
  const fieldNamed = remembered((key): Field => {
    const scan = PROSE.test(key) ? inProse : inConfig;
    return { scan, suspicion: suspicionOf(key), hits: scan(key) };
  });

  const note = (text: string, hits: Hit[], named?: Hit): void => {
    for (const { start, end, what } of hits) {
      const value = text.slice(start, end);
      sightings.push({ path: [...path], what, value, named: what === named?.what });
    }
  };

  const visit = (value: Value | undefined, field: Field, previous?: Value): void => {
    if (typeof value === 'string') {
      const named =
        (field.suspicion && underKey(value, path, field.suspicion)) ??
        asArgument(value, path, previous);
      const hits = named ? merged([named, ...field.scan(value)]) : field.scan(value);
      if (hits.length > 0) note(value, hits, named);
    } else if (Array.isArray(value)) {
      value.forEach((item, index) => {
        path.push(index);
        visit(item, field, value[index - 1]);
        path.pop();
      });
    } else if (isTable(value)) {
      const name = value.name ?? value.key;
      Object.keys(value).forEach((key) => {
        const inner = fieldNamed(key);
        path.push(key);
        if (inner.hits.length > 0) note(key, inner.hits);
        visit(value[key], inner, name);
        path.pop();
      });
    }
  };

  visit(root, fieldNamed(''));
  return sightings;
}

/** What a key says of the strings under it. */
interface Field {
  scan: (text: string) => Hit[];
  suspicion: Suspicion | undefined;
  /** The secrets in the key itself. */
  hits: Hit[];
}

function underKey(text: string, path: KeyPath, suspicion: Suspicion): Hit | undefined {
  const depth = path.findLastIndex((key) => typeof key === 'string');
  const key = String(path[depth] ?? '');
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
  if (path.at(-2) !== 'args') return undefined;
  const [, name, value] = /^([\w.-]+)=(\S+)$/.exec(text) ?? [];
  if (name === undefined || value === undefined) return undefined;
  const suspicion = suspicionOf(name);
  const hit = suspicion && hitIn(value, suspicion, `the value of \`${name}\``);
  return hit && shifted(hit, name.length + 1);
}

function hitIn(text: string, suspicion: Suspicion, what: string): Hit | undefined {
  const span = literalIn(blankReferences(text), suspicion);
  return span && { ...span, what };
}
