import { posix } from 'node:path';
import { itemsOf, valueAt } from '../../../files/documents/value.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import { unenforced } from '../../../harnesses/common/rules/support.js';
import type { Acceptance, Server } from '../../../model/policy.js';
import type { Rule } from '../../../model/rule.js';
import { loadSources } from '../../../policy/load.js';
import type { Drift } from '../../model.js';
import type { ForeignSource } from '../model.js';
import { recordedServers } from '../recorded-servers.js';
import { CODEX_HOOKS, hookSupport, registeredCommands } from './hook.js';
import { textAt, type Row } from './lock.js';
import { writtenRules } from './written.js';

const COPIES = new Map([
  ['policy', 'policy.toml'],
  ['mcp-server', 'server.toml'],
]);

/** Tuff before 0.12 registered Codex's hooks here, where they never run. */
const UNREAD_BY_CODEX = '.agents/hook.json';

type ForeignPart = Partial<Omit<ForeignSource, 'regenerate' | 'serversIn'>>;

/** What one row of tuff.lock asks for. */
export function partOfRow(workspace: Workspace, row: Row): ForeignPart {
  const copy = COPIES.get(row.type);
  if (copy === undefined)
    return {
      installs: [{ harness: row.harness, rules: [], servers: [], lastWritten: [] }],
      drift: missingFiles(workspace, row),
      toolServers: row.table.managed_mcp_entry ? [row.name] : [],
    };

  // The manifest is what people edit. For a git or catalogue install, the copy is all there is.
  const candidates = [
    row.localSource && posix.join(row.localSource, 'tuff.toml'),
    posix.join(row.installed, copy),
  ];
  const file = candidates.find((path) => path && workspace.kind(path) === 'file');
  const lastWritten = serverInLock(workspace, row);
  if (!file && lastWritten.length === 0) {
    const message = `The installed copy of \`${row.name}\` is missing, and so is its manifest.`;
    return {
      problems: [
        { at: row.at, message, repair: 'Commit the copy, or install it again with Tuff.' },
      ],
    };
  }

  const loaded = file ? loadSources(workspace, [file], []) : undefined;
  const { rules, acceptances } = settledRules(workspace, row, loaded?.policy.rules ?? []);
  return {
    files: file ? [file] : [],
    installs: [
      { harness: row.harness, rules, servers: loaded?.policy.servers ?? lastWritten, lastWritten },
    ],
    acceptances,
    written: writtenRules(row),
    problems: loaded?.problems,
  };
}

function serverInLock(workspace: Workspace, { name, table, at }: Row): Server[] {
  if (!table.server) return [];
  const servers = recordedServers(workspace, `.agents/mcp-servers/${name}/server.toml`, {
    server: table.server,
  });
  return servers.map((server) => ({ ...server, origin: at }));
}

/** Marks the rules that Tuff's own hook enforces, and the gaps that the team has accepted. */
function settledRules(
  workspace: Workspace,
  row: Row,
  stated: Rule[],
): { rules: Rule[]; acceptances: Acceptance[] } {
  const { harness, at: origin } = row;
  const supportOf = hookSupport(workspace, harness, row.name);
  const gaps = new Map(
    itemsOf(row.table.unenforced_rules).map((gap) => [valueAt(gap, ['rule']), gap]),
  );
  const acceptances: Acceptance[] = [];

  const rules = stated.map((rule): Rule => {
    // Tuff knows a rule by its position, counted from 1.
    const gap = gaps.get(Number(rule.origin.path?.findLast((key) => typeof key === 'number')) + 1);
    const description = textAt(gap, 'reason') || 'Accepted when the policy was installed.';
    if (gap)
      acceptances.push({
        check: 'rule-unenforced',
        harness,
        rule: rule.name,
        reason: description,
        origin,
      });

    const support = gap ? unenforced('Tuff wrote no rule for it.') : supportOf(rule);
    return support ? { ...rule, settled: { [harness]: support } } : rule;
  });
  return { rules, acceptances };
}

function missingFiles(
  workspace: Workspace,
  { name, type, harness, installed, table, at: source }: Row,
): Drift[] {
  if (type === 'workflow') return [];
  const missing = {
    state: 'missing',
    kind: type === 'hook' ? 'hook' : 'skill',
    name,
    harness,
    source,
  } as const;

  const unregistered = itemsOf(table.managed_hooks).flatMap((hook) => {
    const [file, command] = [textAt(hook, 'settingsPath'), textAt(hook, 'command')];
    if (!file?.endsWith('.json') || !command) return [];
    const read = harness === 'codex' && file === UNREAD_BY_CODEX ? CODEX_HOOKS : file;
    const isGone = !registeredCommands(workspace, read).includes(command);
    return isGone ? [{ ...missing, at: { file: read, path: ['hooks'] } }] : [];
  });
  return workspace.kind(installed) === undefined
    ? [{ ...missing, at: { file: installed } }, ...unregistered]
    : unregistered;
}
