import { quoteExpression } from '../../lib/matching/expressions.js';
import { parsePathPattern, withContents } from '../../model/path-pattern.js';
import type { Subject } from '../../model/subject.js';
import type { CompiledRule, RuleDialect, Speller } from '../common/rules/dialect.js';
import { NO_MODIFIERS } from '../common/rules/modifiers.js';
import { commandTexts, enforcedBy } from '../common/rules/support.js';
import { unsupported, type Unsupported } from '../common/unsupported.js';
import { EDITS_SETTING, SETTINGS, TERMINAL_SETTING } from './files.js';
import { parse, predict } from './reading.js';

const CANNOT_DENY = unsupported(
  "VS Code's settings can withhold automatic approval, but cannot deny.",
);
const CANNOT_ASK = unsupported(
  'VS Code has no workspace setting that asks before a read or an MCP tool.',
);

const NO_TOOL_RULES = unsupported(
  'No workspace setting of VS Code is known to ask before a fetch or a built-in tool.',
);

const speller: Speller = {
  command: (subject, { effect }) => (effect === 'ask' ? askForCommands(subject) : CANNOT_DENY),
  read: (_subject, { effect }) => (effect === 'ask' ? CANNOT_ASK : CANNOT_DENY),
  edit: (subject, { effect }) => (effect === 'ask' ? askForEdits(subject) : CANNOT_DENY),
  mcp: (_subject, { effect }) => (effect === 'ask' ? CANNOT_ASK : CANNOT_DENY),
  fetch: (_subject, { effect }) => (effect === 'ask' ? NO_TOOL_RULES : CANNOT_DENY),
  tool: (_subject, { effect }) => (effect === 'ask' ? NO_TOOL_RULES : CANNOT_DENY),
};

export const rules: RuleDialect = { parse, spell: () => speller, modifiers: NO_MODIFIERS, predict };

function askForCommands(subject: Subject<'command'>): CompiledRule {
  const commands = commandTexts(subject);
  return withholdApproval(TERMINAL_SETTING, subject.exact ? commands.map(whole) : commands);
}

/** A key between slashes is a regular expression. */
function whole(command: string): string {
  return `/^${quoteExpression(command).replaceAll('/', '\\/')}$/`;
}

function askForEdits(subject: Subject<'edit'>): CompiledRule | Unsupported {
  const patterns = subject.patterns.map(parsePathPattern);
  if (patterns.some(({ base }) => base === 'home')) {
    return unsupported("VS Code's edit patterns have no spelling for the home folder.");
  }
  // A pattern is compared with the absolute path.
  const globs = patterns
    .flatMap(({ segments }) => withContents(segments))
    .map((names) => (names[0] === '**' ? names : ['**', ...names]).join('/'))
    .map((glob) => glob.replace(/[[{}]/g, '[$&]'));
  return withholdApproval(EDITS_SETTING, globs);
}

function withholdApproval(setting: string, keys: string[]): CompiledRule {
  return {
    support: enforcedBy(
      `${setting} in ${SETTINGS}`,
      'It only withholds automatic approval, in a trusted workspace. "Allow all" and Autopilot skip the prompt.',
    ),
    entries: keys.map((key) => ({
      shape: 'key',
      file: SETTINGS,
      path: [setting, key],
      value: false,
    })),
  };
}
