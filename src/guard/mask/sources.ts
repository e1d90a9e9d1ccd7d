import { statSync } from 'node:fs';
import { credentialsAmong } from '../../files/secrets/credentials.js';
import type { Credential } from '../../files/secrets/hider.js';
import { storedValues, type StoredValue } from '../../files/secrets/stored-values.js';
import { attempt } from '../../lib/attempt.js';
import { baseName } from '../../lib/portable-path.js';
import type { Site } from '../../model/meaning/actions.js';
import { nativePath, readText } from '../disk.js';
import type { MaskTerms, Rulebook } from '../model.js';
import { guardedFiles } from './guarded-files.js';

/** A larger file is data, and holds no settings. */
const LARGEST_FILE = 256 * 1024;

/** A rule may cover a folder of data, or a tool's logs. Of files with no likely name, only so many count. */
const MAX_FILES = 200;
const LIKELY = /env|secret|cred|token|key|pass|auth|conf|rc$|\.(?:pem|ini)$|^id_/i;
const DATA = /\.(?:log|db|sqlite3?|csv|parquet|kbx|gpg|p12|pfx|png|jpe?g|pdf|zip|gz)$/i;

/** The credentials to hide, read afresh for each call. `pointers` are words that may be paths. */
export function credentialsFor(
  rulebook: Rulebook,
  { except, variables, secrets, secretsFrom }: MaskTerms,
  site: Site,
  pointers: string[],
): Credential[] {
  const files = likeliest(guardedFiles(rulebook, site, pointers)).map(valuesOfFile);
  const forContracts = secretsFrom.flatMap((file) => valuesOfFile(`${site.root}/${file}`));
  const declared = [
    ...valuesOf(secrets),
    ...forContracts.filter(({ name }) => secrets.includes(name)),
  ];
  const found = [
    ...credentialsAmong(declared, 'password'),
    ...credentialsAmong(valuesOf(variables)),
    ...files.flatMap((stored) => credentialsAmong(stored)),
  ];

  // Of two names for one value, the first is shown.
  const names = new Map<string, string>();
  for (const { name, value } of found) {
    if (!except.includes(name) && !names.has(value)) names.set(value, name);
  }
  return Array.from(names, ([value, name]) => ({ name: shownName(name, names), value }));
}

function likeliest(paths: string[]): string[] {
  const isLikely = (path: string): boolean => LIKELY.test(baseName(path));
  const others = paths.filter((path) => !isLikely(path) && !DATA.test(path));
  return [...paths.filter(isLikely), ...others.slice(0, MAX_FILES)];
}

function valuesOf(variables: string[]): StoredValue[] {
  return variables.map((name) => ({ name, value: process.env[name] ?? '' }));
}

/** A file that the hook cannot read, the agent's programs cannot read either. */
function valuesOfFile(path: string): StoredValue[] {
  const stats = attempt(() => statSync(nativePath(path)));
  // Reading a named pipe, as password managers mount for `.env`, would wait for ever.
  if (!stats?.isFile() || stats.size > LARGEST_FILE) return [];
  const text = readText(path) ?? '';
  // A credential is ASCII, so without its zeros and byte order mark it shows through UTF-16.
  return storedValues(text.replaceAll('\0', '').replace(/^[\uFEFF\uFFFD]+/, ''), baseName(path));
}

/** A name comes from the secret file too, and could be a credential itself. */
function shownName(name: string, secrets: Map<string, string>): string {
  return /^[\w. -]{1,60}$/.test(name) && !secrets.has(name) ? name : 'credential';
}
