import { quoteExpression } from '../../lib/matching/expressions.js';
import type { Subject } from '../../model/subject.js';
import type { CompiledRule, RuleDialect, Speller } from '../common/rules/dialect.js';
import { NO_MODIFIERS } from '../common/rules/modifiers.js';
import { commandTexts, enforcedBy, unenforced } from '../common/rules/support.js';
import { unsupported } from '../common/unsupported.js';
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

const CANNOT_ASK_FOR_EDITS: CompiledRule = {
  support: {
    ...unenforced(`VS Code reads \`${EDITS_SETTING}\` only from each user's own settings.`),
    since: '1.1.0',
  },
  entries: [],
};

const speller: Speller = {
  command: (subject, { effect }) => (effect === 'ask' ? askForCommands(subject) : CANNOT_DENY),
  read: (_subject, { effect }) => (effect === 'ask' ? CANNOT_ASK : CANNOT_DENY),
  edit: (_subject, { effect }) => (effect === 'ask' ? CANNOT_ASK_FOR_EDITS : CANNOT_DENY),
  mcp: (_subject, { effect }) => (effect === 'ask' ? CANNOT_ASK : CANNOT_DENY),
  fetch: (_subject, { effect }) => (effect === 'ask' ? NO_TOOL_RULES : CANNOT_DENY),
  tool: (_subject, { effect }) => (effect === 'ask' ? NO_TOOL_RULES : CANNOT_DENY),
};

export const rules: RuleDialect = { parse, spell: () => speller, modifiers: NO_MODIFIERS, predict };

function askForCommands(subject: Subject<'command'>): CompiledRule {
  const commands = commandTexts(subject);
  return withholdApproval(subject.exact ? commands.map(whole) : commands);
}

/** A key between slashes is a regular expression. */
function whole(command: string): string {
  return `/^${quoteExpression(command).replaceAll('/', '\\/')}$/`;
}

function withholdApproval(keys: string[]): CompiledRule {
  return {
    support: enforcedBy(
      `${TERMINAL_SETTING} in ${SETTINGS}`,
      'It only withholds automatic approval, in a trusted workspace. "Allow all" and Autopilot skip the prompt.',
    ),
    entries: keys.map((key) => ({
      shape: 'key',
      file: SETTINGS,
      path: [TERMINAL_SETTING, key],
      value: false,
    })),
  };
}
