import { tableOf } from '../../files/documents/value.js';
import { parsePathPattern } from '../../model/path-pattern.js';
import type { Server } from '../../model/policy.js';
import { modifiersOf, type Rule } from '../../model/rule.js';
import { byKind, type PerKind, type Subject } from '../../model/subject.js';
import { referencesIn, renderTemplate } from '../../model/template.js';
import {
  heldIn,
  managedKey,
  type Held,
  type ManagedDialect,
  type ManagedFile,
} from '../common/managed.js';
import type { CompiledRule } from '../common/rules/dialect.js';
import { isUnsupported, unsupported, type Unsupported } from '../common/unsupported.js';

const FILE: ManagedFile = {
  name: 'requirements.toml',
  format: 'toml',
  folders: { linux: '/etc/codex', macos: '/etc/codex', windows: 'C:\\ProgramData\\OpenAI\\Codex' },
};

const SANDBOXED = managedKey(FILE, ['allowed_sandbox_modes'], ['read-only', 'workspace-write']);

const RULES: PerKind<Held | Unsupported, [rule: Rule, native: CompiledRule]> = {
  command({ words }, { effect, reason }, native) {
    const held = heldIn(FILE, native);
    if (isUnsupported(held)) return held;
    const value = tableOf([
      [
        'pattern',
        words.map((choices) =>
          tableOf([choices.length === 1 ? ['token', choices.join('')] : ['any_of', choices]]),
        ),
      ],
      ['decision', effect === 'deny' ? 'forbidden' : 'prompt'],
      ['justification', reason],
    ]);
    return {
      ...held,
      entries: [{ shape: 'item', file: FILE, path: ['rules', 'prefix_rules'], value }],
    };
  },
  read: denyRead,
  edit: () =>
    unsupported("Codex's `requirements.toml` can deny reading a path, and not writing alone."),
  mcp: () =>
    unsupported("Codex's `requirements.toml` can name a whole server, but not one of its tools."),
  fetch: (_subject, _rule, native) => heldIn(FILE, native),
  tool({ name }, _rule, native) {
    const held = heldIn(FILE, native);
    if (isUnsupported(held)) return held;
    // A feature is pinned under the key that switches it.
    const entries =
      name === 'web_search' ? [managedKey(FILE, ['allowed_web_search_modes'], [])] : held.entries;
    return {
      entries,
      caveat: name === 'subagent' ? 'It is not known to cover `multi_agent_v2`.' : '',
    };
  },
};

export const managed: ManagedDialect = {
  files: [FILE],
  rule: (rule, native) => byKind(RULES, rule.subject, rule, native),
  lockdown: {
    sandbox: () => ({
      entries: [SANDBOXED],
      caveat: 'A user can still approve one command outside it.',
    }),
    no_bypass: () => ({
      entries: [managedKey(FILE, ['allowed_approval_policies'], ['on-request']), SANDBOXED],
      caveat: 'Commands that stay inside the sandbox still run unasked.',
    }),
    only_declared_servers: allowedServers,
  },
};

function denyRead({ patterns }: Subject<'read'>, rule: Rule): Held | Unsupported {
  if (rule.effect === 'ask')
    return unsupported("Codex's `requirements.toml` can deny a read, and cannot ask first.");
  if (modifiersOf(rule).some((modifier) => modifier !== 'absolute')) {
    return unsupported('`deny_read` takes plain paths, and makes no exceptions.');
  }
  const paths = patterns.map(parsePathPattern);
  if (paths.some(({ base, segments }) => base === 'project' && segments[0] !== '**')) {
    return unsupported("`deny_read` cannot start a path at a project's root.");
  }
  return {
    entries: paths.map(({ base, segments }) => ({
      shape: 'item',
      file: FILE,
      path: ['permissions', 'filesystem', 'deny_read'],
      value: `${base === 'home' ? '~' : ''}/${segments.join('/')}`,
    })),
    caveat:
      "It holds outside projects too, and for every program that Codex runs. Codex then refuses full access. On Windows a command's reads get past it.",
  };
}

function allowedServers(servers: Server[]): Held | Unsupported {
  const targets = servers.map(({ name, url, command }) => ({
    name,
    key: url ? 'url' : 'command',
    target: url ?? command ?? [],
  }));
  const variable = targets.find(({ target }) => referencesIn(target).length > 0);
  if (variable) {
    return unsupported(
      `Codex knows a server by its exact command or address, and that of \`${variable.name}\` has a variable.`,
    );
  }
  const identities = targets.map(
    ({ name, key, target }) => [name, { identity: { [key]: renderTemplate(target) } }] as const,
  );
  return {
    entries: [managedKey(FILE, ['mcp_servers'], tableOf(identities))],
    caveat: 'A local server is known by its name and command, whatever its arguments.',
  };
}
