import type { KeyPath } from '../../files/documents/value.js';
import type { Effect, Rule } from '../../model/rule.js';
import type { PathKind, Subject } from '../../model/subject.js';
import type {
  CompileContext,
  CompiledRule,
  RuleDialect,
  Speller,
} from '../common/rules/dialect.js';
import { NO_MODIFIERS, spanningStar } from '../common/rules/modifiers.js';
import {
  declaredOnly,
  enforcedBy,
  FETCH_TOOL_ONLY,
  isEveryHost,
  type Caveats,
} from '../common/rules/support.js';
import { unsupported, type Unsupported } from '../common/unsupported.js';
import type { KeyEntry } from '../entry.js';
import { liftingAgents } from './agents.js';
import { askPlacer } from './asks.js';
import { OUR_CONFIG } from './files.js';
import { defeats } from './precedence.js';
import { predict } from './predict.js';
import { achievedBy, keyMeaning, parse } from './reading.js';
import { ruleset, type PermissionKey, type PermissionRule } from './ruleset.js';
import { keySpeller, spellsOutServers } from './spelling.js';

const TOOLS_WITH_PATTERNS = ['bash', 'read', 'edit'];
const RANKS: Record<Effect, number> = { ask: 1, deny: 2 };

const ALWAYS = 'Answering "always" to a prompt lifts it until OpenCode restarts.';

export const rules: RuleDialect = {
  parse,
  spell,
  modifiers: { ...NO_MODIFIERS, wildcard: 'spelt' },
  predict,
};

function spell(context: CompileContext): Speller {
  const write = ruleWriter(context);
  const inHome = ({ patterns }: Subject<PathKind>): string | false =>
    patterns.some((pattern) => pattern.startsWith('~/')) &&
    'A `~/` path is matched anywhere outside the repository.';

  return {
    command: (subject, rule) =>
      spanningStar(subject) ??
      write(
        rule,
        "It matches the leading words as typed. A later or shorter flag, `git -C app …`, `env` and `sh -c '…'` get past it.",
        ALWAYS,
      ),
    read: (subject, rule) =>
      write(
        rule,
        'It stops the read tool, in a git repository. `cat`, the grep tool and a link get past it.',
        inHome(subject),
        ALWAYS,
      ),
    edit: (subject, rule) =>
      write(
        rule,
        'It stops the file tools, in a git repository. A shell redirection gets past it.',
        inHome(subject),
        ALWAYS,
      ),
    mcp: (subject, rule) => write(rule, spellsOutServers(subject) && declaredOnly(subject.server)),
    fetch: (subject, rule) =>
      isEveryHost(subject)
        ? write(rule, FETCH_TOOL_ONLY)
        : unsupported(
            'OpenCode matches a whole URL, in which a `*` would also match part of the path.',
          ),
    tool: (_subject, rule) => write(rule),
  };
}

/**
 * A key keeps the position that it has in the first file to use it, the user's own included.
 * `bash *` means `bash`, and as nobody else writes it, it stays behind every other key.
 */
function pathOf({ tool, pattern }: PermissionKey): KeyPath {
  const table = ['permission', `${tool} *`];
  return TOOLS_WITH_PATTERNS.includes(tool) ? [...table, pattern] : table;
}

function ruleWriter(
  context: CompileContext,
): (rule: Rule, ...caveats: Caveats) => CompiledRule | Unsupported {
  const keysOf = keySpeller(context);
  const all = ruleset(context.files);
  const defeated = defeats(all);
  const inOurFile = ({ at }: PermissionRule): boolean => at.file === OUR_CONFIG;
  const isOurSpelling = (rule: PermissionRule): boolean =>
    inOurFile(rule) && rule.tool.endsWith(' *');

  const denied = new Set(
    context.policy.rules
      .filter(({ effect }) => effect === 'deny')
      .flatMap(({ subject }) => keysOf(subject))
      .map((target) => keyMeaning('deny', target)),
  );
  const isMaintained = (rule: PermissionRule): boolean =>
    isOurSpelling(rule) &&
    (denied.has(keyMeaning(rule.effect, rule)) || context.wrote(OUR_CONFIG, rule.at.path ?? []));
  const theirs = all.filter((rule) => !isMaintained(rule));
  const placeAsk = askPlacer(theirs);
  const heldByThem = new Set(
    theirs.filter((rule) => !isOurSpelling(rule) && !defeated.has(rule)).flatMap(achievedBy),
  );
  const displaced = new Set(
    [...defeated]
      .filter(([loser, winner]) => isOurSpelling(loser) && inOurFile(winner))
      .map(([loser]) => keyMeaning(loser.effect, loser)),
  );

  const entry = (effect: Effect, target: PermissionKey): KeyEntry => {
    const meaning = keyMeaning(effect, target);
    return {
      shape: 'key',
      file: OUR_CONFIG,
      path: pathOf(target),
      value: effect,
      meanings: [meaning],
      rank: RANKS[effect],
      displaced: displaced.has(meaning),
    };
  };

  const agentsLifting = liftingAgents(context.files, isMaintained);
  const inAgents = (effect: Effect, target: PermissionKey): KeyEntry[] =>
    agentsLifting(effect, target).map((agent) => ({
      ...entry(effect, target),
      path: ['agent', agent, ...pathOf(target)],
      meanings: undefined,
      displaced: false,
      auxiliary: true,
    }));

  return (rule, ...caveats) => {
    const targets = keysOf(rule.subject);
    if (targets.length === 0) {
      return unsupported(
        "The pattern would also match OpenCode's built-in tools, and this project gives it no server to name instead.",
      );
    }

    if (targets.some(({ pattern }) => /\{(?:env|file):/.test(pattern))) {
      return unsupported('OpenCode would fill in `{env:…}` or `{file:…}` in this rule.');
    }

    const entries: KeyEntry[] = [];
    for (const target of targets) {
      if (rule.effect === 'deny' || heldByThem.has(keyMeaning('ask', target))) {
        entries.push(entry(rule.effect, target), ...inAgents(rule.effect, target));
        continue;
      }
      const placement = placeAsk(target);
      if (placement.kind === 'impossible') {
        return unsupported(
          `The last match wins in OpenCode, so this ask would soften a deny in ${placement.deny.at.file} that has exceptions of its own.`,
        );
      }
      if (placement.kind === 'needless' || denied.has(keyMeaning('deny', target))) continue;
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
    return { support: enforcedBy(`permission in ${OUR_CONFIG}`, ...caveats), entries };
  };
}
