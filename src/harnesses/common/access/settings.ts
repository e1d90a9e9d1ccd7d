import type { Place } from '../../../files/documents/model.js';
import {
  canonical,
  isTable,
  itemsOf,
  pairsOf,
  stringsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../../files/documents/value.js';
import { quoted } from '../../../lib/text/quoted.js';
import type { Risk } from '../../../model/access.js';
import type { HarnessFiles } from '../../config-file.js';
import { rulesIn } from '../rules/native-subject.js';
import { below } from '../validation.js';
import type { Grant, Launch, Rating } from './model.js';

/** A table of settings: a file's root, a server's entry or a skill's frontmatter. */
export interface Layer {
  value: Value | undefined;
  at: Place;
}

/** A setting as it is found. `name` is the last key that a `*` stood for. */
export interface Found {
  value: Value;
  name: string;
  key: string;
  at: Place;
}

/** What one setting grants. In `path`, a `*` stands for any key. */
export interface Setting {
  path: string[];
  grants: (found: Found) => Grant[];
}

/** Keys joined by dots, or a list where a key holds a dot itself. */
type Path = string | string[];

export function layersOf(files: HarnessFiles, paths: string[]): Layer[] {
  return paths.map((file) => ({ value: files.value(file), at: { file, path: [] } }));
}

export function foundIn({ value, at }: Layer, path: Path): Found[] {
  const walk = (inner: Value | undefined, done: KeyPath, left: string[], name: string): Found[] => {
    const [next, ...rest] = left;
    if (inner === undefined || inner === null) return [];
    if (next === undefined)
      return [{ value: inner, name, key: done.join('.'), at: below(at, ...done) }];
    if (next !== '*') return walk(valueAt(inner, [next]), [...done, next], rest, name);
    return pairsOf(inner).flatMap(([key, item]) => walk(item, [...done, key], rest, key));
  };
  return walk(value, [], keysOf(path), '');
}

function keysOf(path: Path): string[] {
  return typeof path === 'string' ? path.split('.') : path;
}

/** A later layer has the last word on a setting. Lists add up, as each item has a key of its own. */
export function grantsIn(layers: Layer[], settings: Setting[]): Grant[] {
  const grants = new Map<string, Grant>();
  for (const layer of layers) {
    for (const { path, grants: grantsOf } of settings) {
      for (const grant of foundIn(layer, path).flatMap(grantsOf)) grants.set(grant.key, grant);
    }
  }
  return [...grants.values()];
}

export function setting(path: Path, grants: Setting['grants']): Setting {
  return { path: keysOf(path), grants };
}

function stated({ key, value, at }: Found): Pick<Grant, 'key' | 'shown' | 'at'> {
  return { key, shown: `${key}: ${textOf(value)}`, at };
}

export function textOf(value: Value | undefined): string {
  if (Array.isArray(value)) return value.map(textOf).join(' ');
  return typeof value === 'string' ? value : canonical(value);
}

/** A value of a mode. A negative level is a limit, and then `may` is what it prevents. */
export type Step = [level: number, risk: Risk, may: string];

/** A setting whose values lie on one scale. Any other value is as good as none. */
export function mode(path: Path, steps: Record<string, Step>): Setting {
  return setting(path, (found) => {
    const name = textOf(found.value);
    const [level, risk, may]: Step = (Object.hasOwn(steps, name) && steps[name]) || [0, 'low', ''];
    return [{ ...stated(found), level, risk, may }];
  });
}

export function grantedBy(path: Path, value: boolean | string, risk: Risk, may: string): Setting {
  return mode(path, { [String(value)]: [1, risk, may] });
}

export function limitedBy(path: Path, value: boolean | string, risk: Risk, may: string): Setting {
  return mode(path, { [String(value)]: [-1, risk, may] });
}

export function hooksOff(path: Path, value: boolean): Setting {
  const off = grantedBy(path, value, 'medium', 'act with every hook switched off');
  const grants: Setting['grants'] = (found) =>
    off.grants(found).map((grant) => ({ ...grant, stopsHooks: grant.level > 0 }));
  return { ...off, grants };
}

type Describe = (text: string, name: string) => string;

/** A setting that grants something else with each value, such as an address. */
export function valued(path: Path, risk: Risk, may: Describe): Setting {
  return setting(path, (found) => {
    if (found.value === false || found.value === '') return [];
    const rating = { risk, may: may(quoted(textOf(found.value)), quoted(found.name)) };
    return [{ ...stated(found), ...rating, level: 1, identity: canonical(found.value) }];
  });
}

/** A list of which each item is a grant or, with a `level` of -1, a limit. */
export function listed(path: Path, level: 1 | -1, rate: (item: string) => Rating): Setting {
  return setting(path, ({ key, value, at }) =>
    itemsOf(value).map((item, index) => ({
      key: `${key} ${textOf(item).replace(/^\.\/|(?<=.)\/$/g, '')}`,
      level,
      ...rate(textOf(item)),
      shown: `${key}: ${textOf(item)}`,
      at: below(at, index),
    })),
  );
}

/** A list whose items each grant something of one kind. */
export function eachGrants(path: Path, risk: Risk, may: (item: string) => string): Setting {
  return listed(path, 1, (item) => ({ risk, may: may(quoted(item)) }));
}

/** The same for limits, and then `may` is what an item prevents. */
export function eachLimits(path: Path, risk: Risk, may: (item: string) => string): Setting {
  return listed(path, -1, (item) => ({ risk, may: may(quoted(item)) }));
}

/** A list outside which nothing is permitted. `things` is what it lists, such as "tools". */
export function onlyThese(path: Path, things: string): Setting {
  return setting(path, (found) => {
    const { value } = found;
    const only = typeof value === 'string' ? rulesIn(value) : itemsOf(value).map(textOf);
    if (only.includes('*') || isTable(value)) return [];
    return [{ ...stated(found), level: -1, risk: 'medium', may: `use more ${things}`, only }];
  });
}

/** For a list of folders that the agent may work in. */
export function folderRating(verb: string): (folder: string) => Rating {
  return (folder) => {
    const isWhole = /^(?:~|\$\{?HOME\}?|\/+)\/?\**$|\.(?:ssh|aws|gnupg|kube)\b/.test(folder);
    const isInside = !/^(?:[~/$]|\.\.|[A-Za-z]:)/.test(folder);
    const risk = isWhole ? 'high' : isInside ? 'low' : 'medium';
    return { risk, may: `${verb} ${quoted(folder)}` };
  };
}

/** The commands that these settings name, which the agent runs by itself. */
export function helpersIn(layers: Layer[], paths: Path[]): Launch[] {
  return layers
    .flatMap((layer) => paths.flatMap((path) => foundIn(layer, path)))
    .flatMap(({ key, value, at }): Launch[] => {
      const text = typeof value === 'string' ? value : stringsOf(value).join(' ');
      const occasion = key.replace(/\.command$/, '');
      return text.trim() === '' ? [] : [{ occasion, kind: 'command', text, at }];
    });
}

/** Plugins can bring hooks and servers. Claude Code began these keys, and Copilot CLI has them too. */
export const PLUGIN_SETTINGS: Setting[] = [
  setting('enabledPlugins.*', (found) => {
    const may = `load the plugin ${quoted(found.name)}, with its hooks and servers`;
    return [{ ...stated(found), level: found.value === false ? 0 : 1, risk: 'high', may }];
  }),
  setting('extraKnownMarketplaces.*', (found) => {
    const source = valueAt(found.value, ['source']);
    const parts = ['repo', 'url', 'package', 'path', 'ref'].map((key) => valueAt(source, [key]));
    const origin = parts.filter((part) => typeof part === 'string').join(' ') || found.name;
    const may = `install plugins from ${quoted(origin)}`;
    const shown = `${found.key}: ${origin}`;
    return [{ ...stated(found), shown, level: 1, risk: 'high', may, identity: canonical(source) }];
  }),
];
