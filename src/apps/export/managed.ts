import { parseDocument } from '../../files/documents/parse.js';
import { rewriteDocument } from '../../files/documents/rewrite.js';
import {
  canonical,
  emptyTable,
  isTable,
  type Table,
  type Value,
} from '../../files/documents/value.js';
import { openWorkspace } from '../../files/workspace/workspace.js';
import type {
  Held,
  ManagedDialect,
  ManagedEntry,
  ManagedFile,
} from '../../harnesses/common/managed.js';
import { ruleCompiler, type CompiledRule } from '../../harnesses/common/rules/dialect.js';
import {
  isUnsupported,
  unsupported,
  type Unsupported,
} from '../../harnesses/common/unsupported.js';
import { MANAGED } from '../../harnesses/managed-dialects.js';
import { HARNESS } from '../../harnesses/registry.js';
import { groupsOf } from '../../lib/collections/group-by.js';
import { Failure } from '../../lib/failure.js';
import { listedNames } from '../../lib/text/wording.js';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Policy } from '../../model/policy.js';
import { lockdownRow, MASK_ROW } from '../../model/protections.js';
import { isForHarness, type Rule } from '../../model/rule.js';
import { loadSetups } from '../../plan/project/setups.js';

type Kind = 'rule' | 'guard' | 'server' | 'hook' | 'skill' | 'contract';

/** The result of `export --managed`, exactly as `--format json` prints it. */
export interface ManagedExport {
  version: 1;
  harness: HarnessId;
  /** From the vendor's documentation: nothing here was put into a system folder and tried. */
  evidence: 'documented';
  files: { name: string; folders: ManagedFile['folders']; content: string }[];
  held: { kind: Kind; name: string; caveat: string }[];
  notHeld: { kind: Kind; name: string; reason: string }[];
}

interface Part {
  kind: Kind;
  name: string;
  outcome: Held | Unsupported;
}

const IN_THE_PROJECT = unsupported('It needs files of the project, which a machine may not have.');
const A_GRANT = unsupported('It would give the server to every project on the machine.');
const ON_TRIAL = unsupported('It is only observed.');

/** The policy as one agent's managed settings. Nothing is written. */
export function managedExport(policy: Policy, harness: HarnessId): ManagedExport {
  const dialect = MANAGED[harness];
  if (!dialect) {
    throw new Failure(
      `checkrein has no managed settings for ${HARNESS[harness].name}. Choose ${listedNames(Object.keys(MANAGED), 'or')}.`,
    );
  }
  const parts = partsOf(policy, harness, dialect);
  const entries = parts.flatMap(({ outcome }) => (isUnsupported(outcome) ? [] : outcome.entries));

  return {
    version: 1,
    harness,
    evidence: 'documented',
    files: dialect.files.flatMap((file, at) => {
      const own = entries.filter((entry) => entry.file === file);
      const { name, folders } = file;
      return at === 0 || own.length > 0 ? [{ name, folders, content: textOf(file, own) }] : [];
    }),
    held: parts.flatMap(({ outcome, ...part }) =>
      isUnsupported(outcome) ? [] : [{ ...part, caveat: outcome.caveat }],
    ),
    notHeld: parts.flatMap(({ outcome, ...part }) =>
      isUnsupported(outcome) ? [{ ...part, reason: outcome.unsupported }] : [],
    ),
  };
}

function partsOf(policy: Policy, harness: HarnessId, dialect: ManagedDialect): Part[] {
  const gets = (item: Pick<Rule, 'harnesses'>): boolean => isForHarness(item, harness);
  const rules = policy.rules.filter(gets);
  const servers = policy.servers.filter((server) => gets(server) && server.enabled !== false);
  const hooks = policy.hooks.filter((hook) =>
    hook.kind === 'native' ? hook.harness === harness : gets(hook),
  );
  const native = nativeSpeller({ ...policy, rules, servers }, harness);
  const { mask, lockdown } = policy.protections;
  const each = (kind: Kind, items: { name: string }[], outcome: Unsupported): Part[] =>
    items.map(({ name }) => ({ kind, name, outcome }));

  return [
    ...rules.map((rule): Part => ({
      kind: 'rule',
      name: rule.name,
      outcome: dialect.rule(rule, native(rule)),
    })),
    ...[...lockdown.keys()].map((setting): Part => ({
      kind: 'rule',
      name: lockdownRow(setting),
      outcome: dialect.lockdown[setting](servers),
    })),
    ...each('rule', policy.observed.filter(gets), ON_TRIAL),
    ...each('rule', mask ? [{ name: MASK_ROW }] : [], IN_THE_PROJECT),
    ...each('guard', policy.guard === 'off' ? [] : [{ name: 'guard' }], IN_THE_PROJECT),
    ...each('hook', hooks, IN_THE_PROJECT),
    ...each('skill', policy.skills, IN_THE_PROJECT),
    ...each('contract', policy.contracts, IN_THE_PROJECT),
    ...each('server', servers, A_GRANT),
  ];
}

/** Spells rules as in an empty project, so that no file of this one shapes what every machine gets. */
function nativeSpeller(policy: Policy, harness: HarnessId): (rule: Rule) => CompiledRule {
  const empty = openWorkspace(
    {
      node: (path) => (path === '' ? { kind: 'folder' } : undefined),
      names: () => [],
      bytes: () => new Uint8Array(),
      tracks: () => false,
    },
    '',
  );
  const setup = loadSetups(empty, [harness]).find(({ active }) => active);
  if (!setup) throw new Error(`No setup for ${harness}.`);
  const { files } = setup;
  const [table] = setup.harness.servers.tables(files);
  const servers = new Map(table ? policy.servers.map(({ name }) => [name, table]) : []);
  return ruleCompiler(setup.harness.rules, {
    policy,
    files,
    prefix: '',
    servers,
    wrote: () => false,
  });
}

function textOf({ format }: ManagedFile, entries: ManagedEntry[]): string {
  const root = emptyTable();
  for (const [{ shape, path, value }] of groupsOf(entries, ({ path, value }) => [
    path,
    canonical(value),
  ])) {
    const parent = path.slice(0, -1).reduce(tableIn, root);
    const key = String(path.at(-1));
    const list: Value | undefined = parent[key];
    if (shape === 'item' && Array.isArray(list)) list.push(value);
    else parent[key] = shape === 'item' ? [value] : value;
  }
  const blank = format === 'toml' ? parseDocument('toml', '').document : undefined;
  return blank ? rewriteDocument(blank, root) : `${JSON.stringify(root, null, 2)}\n`;
}

function tableIn(parent: Table, key: string | number): Table {
  const found = parent[key];
  return isTable(found) ? found : (parent[key] = emptyTable());
}
