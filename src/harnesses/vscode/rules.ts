import type { Subject } from '../../model/policy.js';
import { parsePathPattern, withContents } from '../../model/path-pattern.js';
import { wordSequences } from '../../model/subject.js';
import { partial, unsupported } from '../common/rules/support.js';
import type { CompiledRule, RuleDialect } from '../harness.js';
import { EDITS_SETTING, SETTINGS, TERMINAL_SETTING } from './files.js';
import { written } from './written.js';

export const rules: RuleDialect = {
  compiler:
    () =>
    ({ effect, subject }) =>
      effect === 'ask'
        ? ask(subject)
        : unsupported("VS Code's settings can withhold automatic approval, but cannot deny."),

  provisions: () => [],
  written,
};

function ask(subject: Subject): CompiledRule {
  if (subject.kind === 'command') {
    const commands = wordSequences(subject.words).map((words) => words.join(' '));
    return withholdApproval(TERMINAL_SETTING, subject.exact ? commands.map(whole) : commands);
  }
  if (subject.kind !== 'edit') {
    return unsupported('VS Code has no workspace setting that asks before a read or an MCP tool.');
  }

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

/** A key between slashes is a regular expression. */
function whole(command: string): string {
  return `/^${command.replace(/[$()*+./?[\\\]^{|}]/g, '\\$&')}$/`;
}

function withholdApproval(setting: string, keys: string[]): CompiledRule {
  return {
    support: partial(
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
