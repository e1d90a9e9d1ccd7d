import { prefixIndex } from '../../lib/collections/prefix-index.js';
import { once } from '../../lib/collections/remembered.js';
import { valueAt } from '../../files/documents/value.js';
import type { AuditContext, Override } from '../common/audit/model.js';
import { uncoveredPaths } from '../common/rules/ignore-file.js';
import { serverEntries, type ServerEntry } from '../common/servers/tables.js';
import type { HarnessFiles } from '../config-file.js';
import { IGNORE_FILE, OUR_POLICY } from './files.js';
import { contested, deniesInForce, losses, overlapIndex } from './precedence.js';
import { ruleFault } from './rule-faults.js';
import { ruleset, spellMatch, type PolicyRule } from './ruleset.js';
import { servers } from './servers.js';

/** `trust: true` is an allow rule for the whole server, at this priority. */
const TRUST_PRIORITY = 200;

export function overrides(context: AuditContext): Override[] {
  const all = ruleset(context.files);
  const live = once(() => all.filter((rule) => !ruleFault(rule, context.servers)));
  // Telling the live rules from the dead is most of the work, and rules in order need none of it.
  const ranked = contested(all).length > 0 ? live() : [];
  const softened = softenedByOurs(ranked);
  const reported = new Set(softened.map(({ at }) => at));
  const outranked = losses(ranked)
    .filter(({ to }) => !reported.has(to.at))
    .map(({ rule, to, whole }): Override => ({
      at: to.at,
      cause: 'This rule',
      reason: 'The highest priority decides, whatever its decision, and among equals the first.',
      repair: 'Give the stricter rule the higher priority, or narrow this one.',
      defeated: { spelling: spellMatch(rule), at: rule.at },
      deliberate: !whole,
    }));
  return [
    ...softened,
    ...outranked,
    ...trustedServers(context, live),
    ...uncoveredPaths(context.files, IGNORE_FILE),
  ];
}

/** The team's denies that came after the last sync, with a priority below an ask that it wrote. */
function softenedByOurs(rules: PolicyRule[]): Override[] {
  const theirs = rules.filter(({ at }) => at.file !== OUR_POLICY);
  if (!theirs.some(({ effect }) => effect === 'deny')) return [];
  const theirsOver = overlapIndex(theirs);

  return rules
    .filter(({ at, effect }) => at.file === OUR_POLICY && effect === 'ask')
    .flatMap((ask) =>
      deniesInForce(ask, theirsOver(ask))
        .filter(({ priority }) => priority < ask.priority)
        .map((deny) => ({
          at: ask.at,
          cause: "The policy's ask rule",
          reason: 'The highest priority decides, whatever its decision.',
          repair: 'Run `checkrein sync`, which puts the ask below the deny.',
          defeated: { spelling: spellMatch(deny), at: deny.at },
        })),
    );
}

export function trustedEntries(files: HarnessFiles): ServerEntry[] {
  return serverEntries(servers, files).filter(({ entry }) => valueAt(entry, ['trust']) === true);
}

function trustedServers({ files }: AuditContext, rules: () => PolicyRule[]): Override[] {
  const entries = trustedEntries(files);
  if (entries.length === 0) return [];
  const trusted = prefixIndex(entries, ({ server }) => `mcp_${server}_`);
  return rules()
    .filter(
      ({ effect, priority }) =>
        effect === 'ask' || (effect === 'deny' && priority < TRUST_PRIORITY),
    )
    .flatMap((rule) =>
      rule.tools
        .flatMap((tool) => (tool === 'mcp_*' ? trusted.related('mcp_') : trusted.leading(tool)))
        .map(({ server, file, path }) => ({
          at: { file, path: [...path, 'trust'] },
          cause: `\`trust\` on \`${server}\``,
          reason: `A trusted server never prompts, and outranks any deny below priority ${TRUST_PRIORITY}.`,
          repair: 'Remove it.',
          defeated: { spelling: spellMatch(rule), at: rule.at },
          deliberate: rule.tools.includes('mcp_*'),
        })),
    );
}
