import { rememberedFor } from '../../lib/collections/remembered.js';
import { tableOf, type Table } from '../../files/documents/value.js';
import type { Rule } from '../../model/policy.js';
import { wordSequences } from '../../model/subject.js';
import { mcpShape } from '../common/rules/shapes.js';
import { declaredOnly, full, partial, serversNamed, unsupported } from '../common/rules/support.js';
import type { ItemEntry, Provision } from '../entry.js';
import type { CompileContext, CompiledRule, RuleDialect } from '../harness.js';
import type { Support } from '../../model/level.js';
import { OUR_POLICY } from './files.js';
import { loadingEntries, userFolderEntries } from './loading.js';
import {
  ACTING_MODES,
  deniesInForce,
  overlapIndex,
  readMatch,
  ruleset,
  type Match,
  type PolicyRule,
} from './ruleset.js';
import { commandMatches, MAX_EXPRESSION, mcpToolName, pathMatch } from './spelling.js';
import { written } from './written.js';

const DECISIONS = { deny: 'deny', ask: 'ask_user' };
const DENY_PRIORITY = 999;
/** Above `tools.allowed`, and below `tools.exclude`. */
const ASK_PRIORITY = 399;

export const rules: RuleDialect = {
  compiler,
  provisions: (files) => provisions(ruleset(files)),
  written,
};

function meanings(decision: string, match: Match): string[] {
  const prefixes = match.commandPrefixes.length > 0 ? match.commandPrefixes : [''];
  return match.tools.flatMap((tool) =>
    prefixes.map((prefix) =>
      JSON.stringify([decision, tool, prefix, match.commandRegex, match.argsPattern]),
    ),
  );
}

const provisions = rememberedFor((all: PolicyRule[]): Provision[] => {
  const allowsOver = overlapIndex(all.filter(({ decision }) => decision === 'allow'));
  const holds = (rule: PolicyRule): boolean =>
    !rule.conditional &&
    // An ask that names its server apart never prompts.
    !(rule.decision === DECISIONS.ask && rule.table?.mcpName !== undefined) &&
    !allowsOver(rule).some((allow) => allow.priority >= rule.priority);
  return all
    .filter(holds)
    .flatMap((rule) => meanings(rule.decision, rule).map((meaning) => ({ meaning, at: rule.at })));
});

function compiler(context: CompileContext): (rule: Rule) => CompiledRule {
  const all = ruleset(context.files);
  const theirsOver = overlapIndex(all.filter(({ at }) => at.file !== OUR_POLICY));
  const heldElsewhere = new Set(
    provisions(all)
      .filter(({ at }) => at.file !== OUR_POLICY)
      .map(({ meaning }) => meaning),
  );
  const loading = loadingEntries(context.files);
  const keeping = userFolderEntries(context.files);

  return (rule) => {
    const matches = matchesOf(rule, context);
    if (typeof matches === 'string') return unsupported(matches);
    if (matches.some(isTooLong)) {
      return unsupported(
        `Gemini CLI drops a rule whose expression is over ${MAX_EXPRESSION} characters long.`,
      );
    }

    const entries: ItemEntry[] = [];
    let needsLoading = false;
    for (const fields of matches) {
      const match = readMatch(fields);
      const achieves = meanings(DECISIONS[rule.effect], match);
      const isHeld = achieves.every((meaning) => heldElsewhere.has(meaning));
      const priority =
        rule.effect === 'deny'
          ? DENY_PRIORITY
          : askPriority(match, isHeld ? [] : theirsOver(match));
      if (priority === undefined) {
        return unsupported(
          "No priority puts this ask above the project's allow rules and below its deny rules.",
        );
      }
      const value = ruleTable(rule, fields, priority);
      entries.push({ shape: 'item', file: OUR_POLICY, path: ['rule'], value, meanings: achieves });
      needsLoading ||= !isHeld;
    }
    return { support: support(rule), entries: [...entries, ...(needsLoading ? loading : keeping)] };
  };
}

/** The matching fields of each `[[rule]]` that it takes, or why there are none. */
function matchesOf({ effect, subject }: Rule, context: CompileContext): Table[] | string {
  if (subject.kind === 'command') {
    const commands = wordSequences(subject.words).map((words) => words.join(' '));
    return commandMatches(commands, subject.exact);
  }
  if (subject.kind !== 'mcp') {
    return subject.patterns.map((pattern) => pathMatch(subject.kind, pattern));
  }

  const { server, tool } = subject;
  const shape = mcpShape(tool);
  if (shape === 'mcp pattern') return 'In Gemini CLI a `*` inside a tool name matches nothing.';
  if (shape === 'mcp server' && effect === 'ask') {
    return 'Gemini CLI runs the tool unasked when an ask names a whole server.';
  }
  if (isEveryTool(subject)) return [{ toolName: 'mcp_*' }];

  const names = server.includes('*')
    ? serversNamed(server, context).map(([name]) => name)
    : [server];
  if (names.length === 0) {
    return "Gemini CLI needs a server's exact name, and this project gives it none that matches.";
  }
  return names.map((name): Table =>
    shape === 'mcp server'
      ? { mcpName: name, toolName: '*' }
      : { toolName: mcpToolName(name, tool) },
  );
}

function isTooLong({ commandRegex, argsPattern = commandRegex }: Table): boolean {
  return typeof argsPattern === 'string' && argsPattern.length > MAX_EXPRESSION;
}

function isEveryTool({ server, tool }: { server: string; tool: string }): boolean {
  return /^\*+$/.test(server + tool);
}

/** The highest priority wins whatever its decision, so an ask has to stay below every deny. */
function askPriority(ask: Match, overlapping: PolicyRule[]): number | undefined {
  const allows = overlapping.filter(({ decision }) => decision === 'allow');
  const denies = deniesInForce(ask, overlapping);

  const floor = allows.reduce((highest, { priority }) => Math.max(highest, priority + 1), 0);
  const ceiling =
    denies.reduce((lowest, { priority }) => Math.min(lowest, priority), DENY_PRIORITY) - 1;
  return floor <= ceiling ? Math.min(Math.max(ASK_PRIORITY, floor), ceiling) : undefined;
}

function ruleTable({ effect, subject, reason }: Rule, match: Table, priority: number): Table {
  // In plan mode an ask would lift the built-in ban on acting.
  const spareBans = effect === 'ask' && subject.kind !== 'read';
  return tableOf([
    ...Object.entries(match),
    ['decision', DECISIONS[effect]],
    ['priority', priority],
    ['modes', spareBans ? ACTING_MODES : undefined],
    ['denyMessage', effect === 'deny' ? reason : undefined],
  ]);
}

function support({ effect, subject }: Rule): Support {
  const mechanism = `a rule in ${OUR_POLICY}`;
  const caveats = [
    subject.kind === 'command' &&
      'It matches the leading words as typed. A later or shorter flag, `git -C app …` and `env` get past it.',
    subject.kind === 'read' &&
      'It stops `read_file`, at any depth. `cat`, a search and a link get past it.',
    subject.kind === 'edit' &&
      'It stops the file tools, at any depth. The shell and a link get past it.',
    effect === 'ask' &&
      'patterns' in subject &&
      subject.patterns.some((pattern) => pattern.startsWith('~/')) &&
      'A path outside the workspace is refused rather than asked about.',
    subject.kind === 'mcp' && !isEveryTool(subject) && declaredOnly(subject.server),
    effect === 'ask' && `It outranks a user's own deny with a priority below ${ASK_PRIORITY}.`,
  ];
  return caveats.some(Boolean) ? partial(mechanism, ...caveats) : full(mechanism);
}
