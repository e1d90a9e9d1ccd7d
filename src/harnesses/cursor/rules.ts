import { itemsOf, valueAt } from '../../files/documents/value.js';
import type { Subject } from '../../model/policy.js';
import { parsePathPattern, withContents } from '../../model/path-pattern.js';
import { wordSequences } from '../../model/subject.js';
import { listedRules, listEntry, listProvisions } from '../common/rules/permission-lists.js';
import { mcpShape } from '../common/rules/shapes.js';
import { partial, unsupported } from '../common/rules/support.js';
import type { HarnessFiles } from '../config-file.js';
import type { Entry } from '../entry.js';
import type { RuleDialect } from '../harness.js';
import { CLI_JSON } from './files.js';
import { written } from './written.js';

const LISTS = {
  file: CLI_JSON,
  normalise: (rule: string): string => rule.replace(/^(Shell\([^\s:]+):\*\)$/, '$1)'),
};

export const rules: RuleDialect = {
  compiler({ files }) {
    const required = allowList(files);
    return ({ effect, subject }) => {
      if (effect === 'ask') return unsupported("Cursor's project files can deny, but cannot ask.");
      if (subject.kind === 'command' && subject.exact && subject.words.length === 1) {
        return unsupported('Cursor cannot tell a bare program from one with arguments.');
      }
      const denied = spellings(subject).map((rule) => listEntry(LISTS, effect, rule));
      return {
        support: partial(
          `permissions.deny in ${CLI_JSON}`,
          'It reaches the Cursor CLI only, not the editor.',
          caveat(subject),
        ),
        entries: [...denied, ...required],
      };
    };
  },

  provisions: (files) => listProvisions(LISTS, listedRules(files.value(CLI_JSON))),
  written,
};

/** The CLI does not start without `permissions.allow`. A new or empty file has one from the outset. */
function allowList(files: HarnessFiles): Entry[] {
  const path = ['permissions', 'allow'];
  const allowed = itemsOf(valueAt(files.value(CLI_JSON), path));
  if (files.value(CLI_JSON) === undefined || allowed.length > 0) return [];
  return [{ shape: 'key', file: CLI_JSON, path, value: [], auxiliary: true }];
}

function spellings(subject: Subject): string[] {
  if (subject.kind === 'mcp') return [`Mcp(${subject.server}:${subject.tool})`];
  if (subject.kind === 'command') {
    return wordSequences(subject.words).flatMap((words) => shellRules(words, subject.exact));
  }
  const tool = subject.kind === 'read' ? 'Read' : 'Write';
  return subject.patterns.flatMap(globs).map((glob) => `${tool}(${glob})`);
}

function shellRules([program, ...rest]: string[], exact: boolean): string[] {
  if (rest.length === 0) return [`Shell(${program})`];
  // A pair, because a star glued to the last word would take `--force-with-lease` with `--force`.
  const prefix = `${program}:${rest.join(' ')}`;
  return exact ? [`Shell(${prefix})`] : [`Shell(${prefix})`, `Shell(${prefix} *)`];
}

function globs(pattern: string): string[] {
  const { base, segments } = parsePathPattern(pattern);
  return withContents(segments).flatMap((names) => {
    const glob = names.join('/');
    if (names[0] === '**' && base === 'project') return [glob];
    // The documentation anchors a pattern at the workspace, yet it has been seen compared with
    // the absolute path. The second form holds either way.
    return [base === 'home' ? `~/${glob}` : glob, `**/${glob}`];
  });
}

function caveat(subject: Subject): string | false {
  if (subject.kind === 'command') return 'Chains, wrappers and reordered flags are undocumented.';
  if (subject.kind !== 'mcp') {
    return 'The pattern applies at any depth, and is not known to cover the shell.';
  }
  return mcpShape(subject.tool) === 'mcp pattern' && 'A `*` inside a name is undocumented here.';
}
