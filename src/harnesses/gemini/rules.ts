import type { Place } from '../../files/documents/model.js';
import { itemsOf, tableOf, valueAt, type Table } from '../../files/documents/value.js';
import type { Effect, Rule } from '../../model/rule.js';
import type { PathKind, Subject } from '../../model/subject.js';
import type {
  CompileContext,
  CompiledRule,
  RuleDialect,
  Speller,
} from '../common/rules/dialect.js';
import { NO_MODIFIERS } from '../common/rules/modifiers.js';
import { provisionsOf } from '../common/rules/reading.js';
import { mcpShape } from '../common/rules/shapes.js';
import {
  declaredOnly,
  enforcedBy,
  FETCH_TOOL_ONLY,
  isEveryHost,
  serverNames,
  type Caveats,
} from '../common/rules/support.js';
import { isUnsupported, unsupported, type Unsupported } from '../common/unsupported.js';
import type { HarnessFiles } from '../config-file.js';
import type { ItemEntry } from '../entry.js';
import { OUR_POLICY, SETTINGS, USER_POLICIES } from './files.js';
import { deniesInForce, overlapIndex } from './precedence.js';
import { predict } from './predict.js';
import { matchMeanings, parse } from './reading.js';
import {
  ACTING_MODES,
  DECISIONS,
  readMatch,
  ruleset,
  tierOf,
  type PolicyRule,
  type RuleMatch,
} from './ruleset.js';
import { commandMatches, MAX_EXPRESSION, mcpToolName, pathMatch } from './spelling.js';
import { BUILT_IN_TOOLS } from './tools.js';

const DENY_PRIORITY = 999;
/** Above `tools.allowed`, and below `tools.exclude`. */
const ASK_PRIORITY = 399;

export const rules: RuleDialect = {
  parse,
  spell,
  modifiers: { ...NO_MODIFIERS, wildcard: 'spelt' },
  predict,
};

/** What one rule of the policy takes. */
interface Spelling {
  /** The matching fields of each `[[rule]]`. */
  matches: Table[];
  caveats: Caveats;
  /** Plan mode bans such calls, and an ask that held in it would lift that ban. */
  acts: boolean;
}

function spell(context: CompileContext): Speller {
  const write = ruleWriter(context.files);
  const onPaths = (
    { kind, patterns }: Subject<PathKind>,
    rule: Rule,
    caveat: string,
  ): CompiledRule | Unsupported => {
    const asksOutside = rule.effect === 'ask' && patterns.some((path) => path.startsWith('~/'));
    return write(rule, {
      matches: patterns.map((pattern) => pathMatch(kind, pattern)),
      caveats: [
        caveat,
        asksOutside && 'A path outside the workspace is refused rather than asked about.',
      ],
      acts: kind === 'edit',
    });
  };

  const onTool = (toolName: string, rule: Rule, ...caveats: Caveats): CompiledRule | Unsupported =>
    write(rule, { matches: [{ toolName }], caveats, acts: true });

  return {
    command: (subject, rule) =>
      write(rule, {
        matches: commandMatches(subject),
        caveats: [
          'It matches the leading words as typed. A later or shorter flag, `git -C app …` and `env` get past it.',
        ],
        acts: true,
      }),
    read: (subject, rule) =>
      onPaths(
        subject,
        rule,
        'It stops `read_file`, at any depth. `cat`, a search and a link get past it.',
      ),
    edit: (subject, rule) =>
      onPaths(
        subject,
        rule,
        'It stops the file tools, at any depth. The shell and a link get past it.',
      ),
    fetch: (subject, rule) =>
      isEveryHost(subject)
        ? onTool(BUILT_IN_TOOLS.web_fetch, rule, FETCH_TOOL_ONLY)
        : unsupported(
            'Its fetch tool takes a prompt and not an address, so a rule would also match a mere mention of the host.',
          ),
    tool: ({ name }, rule) =>
      name === 'subagent' && rule.effect === 'ask'
        ? unsupported('Gemini CLI starts a subagent unasked, whatever a rule or a hook asks.')
        : onTool(BUILT_IN_TOOLS[name], rule),
    mcp(subject, rule) {
      const spelling = mcpSpelling(subject, rule.effect, context);
      return isUnsupported(spelling) ? spelling : write(rule, spelling);
    },
  };
}

function mcpSpelling(
  { server, tool }: Subject<'mcp'>,
  effect: Effect,
  context: CompileContext,
): Spelling | Unsupported {
  const shape = mcpShape(tool);
  if (shape === 'mcp pattern')
    return unsupported('In Gemini CLI a `*` inside a tool name matches nothing.');
  if (shape === 'mcp server' && effect === 'ask') {
    return unsupported('Gemini CLI runs the tool unasked when an ask names a whole server.');
  }
  if (/^\*+$/.test(server + tool))
    return { matches: [{ toolName: 'mcp_*' }], caveats: [], acts: true };

  const matches = serverNames(server, context).map((name): Table =>
    shape === 'mcp server'
      ? { mcpName: name, toolName: '*' }
      : { toolName: mcpToolName(name, tool) },
  );
  if (matches.length > 0) return { matches, caveats: [declaredOnly(server)], acts: true };
  return unsupported(
    "Gemini CLI needs a server's exact name, and this project gives it none that matches.",
  );
}

function ruleWriter(
  files: HarnessFiles,
): (rule: Rule, spelling: Spelling) => CompiledRule | Unsupported {
  const isTheirs = ({ at }: { at: Place }): boolean => at.file !== OUR_POLICY;
  const theirsOver = overlapIndex(ruleset(files).filter(isTheirs));
  const heldElsewhere = new Set(
    provisionsOf(parse(files))
      .filter(isTheirs)
      .map(({ meaning }) => meaning),
  );
  const loading = loadingEntries(files);
  const keeping = userFolderEntries(files);

  return ({ effect, reason }, { matches, caveats, acts }) => {
    if (matches.some(isTooLong)) {
      return unsupported(
        `Gemini CLI drops a rule whose expression is over ${MAX_EXPRESSION} characters long.`,
      );
    }

    const entries: ItemEntry[] = [];
    let needsLoading = false;
    for (const fields of matches) {
      const match = readMatch(fields);
      const meanings = matchMeanings(effect, match);
      const isHeld = meanings.every((meaning) => heldElsewhere.has(meaning));
      const priority =
        effect === 'deny' ? DENY_PRIORITY : askPriority(match, isHeld ? [] : theirsOver(match));
      if (priority === undefined) {
        return unsupported(
          "No priority puts this ask above the project's allow rules and below its deny rules.",
        );
      }
      const value = tableOf([
        ...Object.entries(fields),
        ['decision', DECISIONS[effect]],
        ['priority', priority],
        ['modes', effect === 'ask' && acts ? ACTING_MODES : undefined],
        ['denyMessage', effect === 'deny' ? reason : undefined],
      ]);
      entries.push({ shape: 'item', file: OUR_POLICY, path: ['rule'], value, meanings });
      needsLoading ||= !isHeld;
    }

    const outranks =
      effect === 'ask' && `It outranks a user's own deny with a priority below ${ASK_PRIORITY}.`;
    return {
      support: enforcedBy(`a rule in ${OUR_POLICY}`, ...caveats, outranks),
      entries: entries.concat(needsLoading ? loading : keeping),
    };
  };
}

function isTooLong({ commandRegex, argsPattern = commandRegex }: Table): boolean {
  return typeof argsPattern === 'string' && argsPattern.length > MAX_EXPRESSION;
}

/** The highest priority wins whatever its decision, so an ask has to stay below every deny. */
function askPriority(ask: RuleMatch, overlapping: PolicyRule[]): number | undefined {
  const allows = overlapping.filter(({ effect }) => effect === 'allow');
  const denies = deniesInForce(ask, overlapping);

  const floor = allows.reduce((highest, { priority }) => Math.max(highest, priority + 1), 0);
  const ceiling =
    denies.reduce((lowest, { priority }) => Math.min(lowest, priority), DENY_PRIORITY) - 1;
  return floor <= ceiling ? Math.min(Math.max(ASK_PRIORITY, floor), ceiling) : undefined;
}

/**
 * What makes Gemini CLI load our policy file. The file is named rather than its folder, which
 * would wake every dormant rule beside it. Setting `policyPaths` stops the user's own folder from
 * loading, so that is named too, unless the team already has a list that leaves it out.
 */
function loadingEntries(files: HarnessFiles): ItemEntry[] {
  const settings = files.value(SETTINGS);
  const listed = itemsOf(valueAt(settings, ['policyPaths']));
  if (!listed.includes(OUR_POLICY) && tierOf(OUR_POLICY, settings) !== undefined) {
    return userFolderEntries(files);
  }

  const keepsUserFolder =
    listed.includes(USER_POLICIES) || listed.every((path) => path === OUR_POLICY);
  return (keepsUserFolder ? [USER_POLICIES, OUR_POLICY] : [OUR_POLICY]).map(pathEntry);
}

/** Once the team's own paths load the rules, taking the user's folder out would switch it off. */
function userFolderEntries(files: HarnessFiles): ItemEntry[] {
  const listed = itemsOf(valueAt(files.value(SETTINGS), ['policyPaths']));
  return listed.includes(USER_POLICIES) ? [pathEntry(USER_POLICIES)] : [];
}

function pathEntry(path: string): ItemEntry {
  return { shape: 'item', file: SETTINGS, path: ['policyPaths'], value: path, auxiliary: true };
}
