import type { KeyPath } from '../../files/documents/value.js';
import type { Effect, Rule } from '../../model/policy.js';
import { declaredOnly, full, partial, unsupported } from '../common/rules/support.js';
import type { KeyEntry, Provision } from '../entry.js';
import type { CompileContext, CompiledRule, RuleDialect } from '../harness.js';
import type { Support } from '../../model/level.js';
import { liftingAgents } from './agents.js';
import { askPlacer } from './asks.js';
import { OUR_CONFIG } from './files.js';
import { bareTool, defeats, ruleset, type PermissionRule } from './ruleset.js';
import { spellsOutServers, targetsOf, type Target } from './spelling.js';
import { written } from './written.js';

const TOOLS_WITH_PATTERNS = ['bash', 'read', 'edit'];
const RANKS: Record<Effect, number> = { ask: 1, deny: 2 };

/** A name with an extension, or one that is a file's by custom. `conf.d` is a folder's. */
const FILE_NAME =
  /(?:\.env\*?|[^/.]\.(?!d$)[\w*]+|\.\w*(?:rc|ignore|history|pass)|[a-z]file|\bid_[a-z\d]+\*?)$/;

export const rules: RuleDialect = {
  compiler,

  provisions(files) {
    const all = ruleset(files);
    const defeated = defeats(all);
    return all.filter((rule) => !defeated.has(rule)).flatMap(provisionsOf);
  },
  written,
};

function meaning(action: string, { tool, pattern }: Target): string {
  return `${action} ${bareTool(tool)} ${pattern}`;
}

function provisionsOf(rule: PermissionRule): Provision[] {
  // People write no second pattern for what lies below a file, and none is needed.
  const isFile = ['read', 'edit'].includes(rule.tool) && FILE_NAME.test(rule.pattern);
  const isAnywhere = rule.pattern.startsWith('*') && !rule.pattern.startsWith('*/');
  const named = isAnywhere ? [rule.pattern, `*/${rule.pattern}`] : [rule.pattern];
  const patterns = isFile ? named.flatMap((pattern) => [pattern, `${pattern}/*`]) : named;
  return patterns.map((pattern) => ({
    meaning: meaning(rule.action, { tool: rule.tool, pattern }),
    at: rule.at,
  }));
}

/**
 * A key keeps the position that it has in the first file to use it, the user's own included.
 * `bash *` means `bash`, and as nobody else writes it, it stays behind every other key.
 */
function pathOf({ tool, pattern }: Target): KeyPath {
  const table = ['permission', `${tool} *`];
  return TOOLS_WITH_PATTERNS.includes(tool) ? [...table, pattern] : table;
}

function compiler(context: CompileContext): (rule: Rule) => CompiledRule {
  const all = ruleset(context.files);
  const defeated = defeats(all);
  const inOurFile = ({ at }: PermissionRule): boolean => at.file === OUR_CONFIG;
  const isOurSpelling = (rule: PermissionRule): boolean =>
    inOurFile(rule) && rule.tool.endsWith(' *');

  const denied = new Set(
    context.policy.rules
      .filter(({ effect }) => effect === 'deny')
      .flatMap(({ subject }) => targetsOf(subject, context))
      .map((target) => meaning('deny', target)),
  );
  const isMaintained = (rule: PermissionRule): boolean =>
    isOurSpelling(rule) &&
    (denied.has(meaning(rule.action, rule)) || context.wrote(OUR_CONFIG, rule.at.path ?? []));
  const theirs = all.filter((rule) => !isMaintained(rule));
  const placeAsk = askPlacer(theirs);
  const heldByThem = new Set(
    theirs
      .filter((rule) => !isOurSpelling(rule) && !defeated.has(rule))
      .flatMap(provisionsOf)
      .map((provision) => provision.meaning),
  );
  const displaced = new Set(
    [...defeated]
      .filter(([loser, winner]) => isOurSpelling(loser) && inOurFile(winner))
      .map(([loser]) => meaning(loser.action, loser)),
  );

  const entry = (effect: Effect, target: Target): KeyEntry => ({
    shape: 'key',
    file: OUR_CONFIG,
    path: pathOf(target),
    value: effect,
    meanings: [meaning(effect, target)],
    rank: RANKS[effect],
    displaced: displaced.has(meaning(effect, target)),
  });

  const agentsLifting = liftingAgents(context.files, isMaintained);
  const inAgents = (effect: Effect, target: Target): KeyEntry[] =>
    agentsLifting(effect, target).map((agent) => ({
      ...entry(effect, target),
      path: ['agent', agent, ...pathOf(target)],
      meanings: undefined,
      displaced: false,
      auxiliary: true,
    }));

  return (rule) => {
    const targets = targetsOf(rule.subject, context);
    if (targets.length === 0) {
      return unsupported(
        "The pattern would also catch OpenCode's own permissions, and this project gives it no server to name instead.",
      );
    }

    if (targets.some(({ pattern }) => /\{(?:env|file):/.test(pattern))) {
      return unsupported('OpenCode would fill in `{env:…}` or `{file:…}` in this rule.');
    }

    const entries: KeyEntry[] = [];
    for (const target of targets) {
      if (rule.effect === 'deny' || heldByThem.has(meaning('ask', target))) {
        entries.push(entry(rule.effect, target), ...inAgents(rule.effect, target));
        continue;
      }
      const placement = placeAsk(target);
      if (placement.kind === 'impossible') {
        return unsupported(
          `The last match wins in OpenCode, so this ask would soften a deny in ${placement.deny.at.file} that has exceptions of its own.`,
        );
      }
      if (placement.kind === 'needless' || denied.has(meaning('deny', target))) continue;
      entries.push(
        entry('ask', target),
        ...inAgents('ask', target),
        ...placement.restated.map((deny) => ({
          ...entry('deny', deny),
          meanings: undefined,
          auxiliary: true,
        })),
      );
    }
    return { support: support(rule), entries };
  };
}

function support({ subject }: Rule): Support {
  const mechanism = `permission in ${OUR_CONFIG}`;
  if (subject.kind === 'mcp') {
    const limit = spellsOutServers(subject) && declaredOnly(subject.server);
    return limit ? partial(mechanism, limit) : full(mechanism);
  }
  const always = 'Answering "always" to a prompt lifts it until OpenCode restarts.';
  if (subject.kind === 'command') {
    return partial(
      mechanism,
      "It matches the leading words as typed. A later or shorter flag, `git -C app …`, `env` and `sh -c '…'` get past it.",
      always,
    );
  }
  return partial(
    mechanism,
    subject.kind === 'read'
      ? 'It stops the read tool, in a git repository. `cat`, the grep tool and a link get past it.'
      : 'It stops the file tools, in a git repository. A shell redirection gets past it.',
    subject.patterns.some((pattern) => pattern.startsWith('~/')) &&
      'A `~/` path is matched anywhere outside the repository.',
    always,
  );
}
