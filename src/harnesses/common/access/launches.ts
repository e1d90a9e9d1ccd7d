import {
  canonical,
  stringAt,
  stringsOf,
  valueAt,
  type Value,
} from '../../../files/documents/value.js';
import { hooksIn, type HookLayout, type ListedHook } from '../hooks/reading.js';
import type { Launch } from './model.js';
import { textOf, type Layer } from './settings.js';

/** The events at which a hook can refuse a call. */
const GATES =
  /^(?:pre_?tool|before_?(?:tool$|shell|mcp|readfile|tabfileread)|permissionrequest|configchange)/i;
const COMMAND_KEYS = ['command', 'bash', 'powershell', 'exec', 'windows', 'linux', 'osx'];
/** The fields of a handler that change what it is given. */
const SETUP_KEYS = ['env', 'headers', 'allowedEnvVars', 'shell', 'input'];

/** What the hooks start. One that never runs starts nothing. */
export function hookLaunches(hooks: ListedHook[]): Launch[] {
  return hooks
    .filter(({ isVoid }) => !isVoid)
    .flatMap(({ event, matcher, handlers }) =>
      handlers.flatMap(({ fields, at }) => {
        const field = (key: string): Value | undefined => valueAt(fields, [key]);
        const common = {
          occasion: event,
          folder: stringAt(fields, ['cwd']),
          setup: canonical(SETUP_KEYS.map((key) => field(key) ?? null)),
          matchers: matchersOf(matcher, field('if')),
          gate: gateOf(event, fields),
          handler: fields,
          at,
        };
        return targetsOf(fields).map((target): Launch => ({ ...common, ...target }));
      }),
    );
}

/** The same for a table that is no hook file of the harness's, such as a skill's frontmatter. */
export function hookLaunchesIn({ value, at }: Layer, grouped: HookLayout['grouped']): Launch[] {
  return hookLaunches(hooksIn(at.file, value, { path: ['hooks'], grouped }));
}

function targetsOf(fields: Value): Pick<Launch, 'kind' | 'text'>[] {
  const args = stringsOf(valueAt(fields, ['args']));
  const commands = new Set(COMMAND_KEYS.flatMap((key) => stringAt(fields, [key]) ?? []));
  if (commands.size > 0) {
    return [...commands].map((command) => ({
      kind: 'command',
      text: [command, ...args].join(' '),
    }));
  }
  const [url, prompt, server, tool] = ['url', 'prompt', 'server', 'tool'].map((key) =>
    valueAt(fields, [key]),
  );
  if (typeof url === 'string') return [{ kind: 'url', text: url }];
  if (typeof prompt === 'string') return [{ kind: 'prompt', text: prompt }];
  return server && tool ? [{ kind: 'command', text: `${textOf(server)}:${textOf(tool)}` }] : [];
}

function matchersOf(matcher = '', condition: Value | undefined): string[] | undefined {
  const names = matcher.replace(/^\^?\((?:\?:)?([^()]*)\)\$?$/, '$1').split('|');
  const isForAll = names.some((name) => /^(?:\.?\*)?$/.test(name));
  if (condition === undefined) return isForAll ? undefined : names;
  return names.map((name) => `${name} if ${textOf(condition)}`);
}

function gateOf(event: string, fields: Value): Launch['gate'] {
  // Nobody waits for a hook in the background, so it refuses nothing.
  if (!GATES.test(event) || valueAt(fields, ['async']) === true) return undefined;
  if (/behavior\W+allow/.test(canonical(fields))) return undefined;
  const closes =
    valueAt(fields, ['failClosed']) === true || valueAt(fields, ['onFailure']) === 'block';
  return closes ? 'closed' : 'open';
}
