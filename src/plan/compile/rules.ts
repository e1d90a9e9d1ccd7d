import { ruleCompiler, type CompileContext } from '../../harnesses/common/rules/dialect.js';
import { nativeRules, provisionsOf } from '../../harnesses/common/rules/reading.js';
import { nativeServers } from '../../harnesses/common/servers/tables.js';
import type { ServerTable } from '../../harnesses/harness.js';
import { isForHarness } from '../../model/rule.js';
import type { Compiled, CompileInput, Setup } from './model.js';
import { recordedServers, serverSlot, writtenKeys } from './recorded.js';

/** Each rule in each listed harness's own terms. A rule that one cannot take is a gap. */
export function compileRules(input: CompileInput, earlier: Compiled): Partial<Compiled> {
  const compiled: Pick<Compiled, 'entries' | 'provisions' | 'coverage' | 'gaps'> = {
    entries: [],
    provisions: [],
    coverage: [],
    gaps: [],
  };
  if (input.policy.rules.length === 0) return compiled;

  const compilers = input.setups
    .filter(({ active }) => active)
    .map((setup) => {
      const { id, rules } = setup.harness;
      compiled.provisions.push({ harness: id, provisions: provisionsOf(nativeRules(setup)) });
      return { harness: id, compileRule: ruleCompiler(rules, contextFor(input, setup, earlier)) };
    });

  for (const rule of input.policy.rules) {
    const { name, origin } = rule;
    const purpose = { kind: 'rule', name, origin } as const;
    for (const { harness, compileRule } of compilers) {
      if (!isForHarness(rule, harness)) continue;
      const settled = rule.settled?.[harness];
      const { support, entries } = settled ? { support: settled, entries: [] } : compileRule(rule);
      compiled.coverage.push({ rule, harness, support, guarded: false });
      for (const entry of entries) compiled.entries.push({ entry, purpose, harness });
      if (support.level !== 'unsupported') continue;
      const { caveat: reason, since } = support;
      compiled.gaps.push({ kind: 'rule', name, origin, harness, reason, since });
    }
  }
  return compiled;
}

function contextFor(input: CompileInput, setup: Setup, earlier: Compiled): CompileContext {
  const rules = input.policy.rules.filter((rule) => isForHarness(rule, setup.harness.id));
  return {
    policy: { ...input.policy, rules },
    files: setup.files,
    prefix: input.workspace.prefix,
    servers: serversOnceSynced(input, setup, earlier),
    wrote: writtenKeys(input, setup.files),
  };
}

function serversOnceSynced(
  input: CompileInput,
  setup: Setup,
  { servers }: Compiled,
): Map<string, ServerTable> {
  const recorded = recordedServers(input);
  const isRemovable = (slot: string): boolean => {
    const record = recorded.get(slot);
    return record !== undefined && (input.force || !record.adopted);
  };
  const staying = nativeServers(setup).filter(
    ({ name, table }) => !isRemovable(serverSlot(input, table, name)),
  );

  // A server that is written for another harness counts too, where this one reads the same table.
  const tableSlots = new Map(
    setup.harness.servers.tables(setup.files).map((table) => [serverSlot(input, table, ''), table]),
  );
  const arriving = servers.flatMap(({ harness, server, table }): [string, ServerTable][] => {
    const own = harness === setup.harness.id ? table : tableSlots.get(serverSlot(input, table, ''));
    return own ? [[server.name, own]] : [];
  });
  return new Map([
    ...staying.map(({ name, table }): [string, ServerTable] => [name, table]),
    ...arriving,
  ]);
}
