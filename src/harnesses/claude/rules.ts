import type { Rule, Subject } from '../../model/policy.js';
import { wordSequences } from '../../model/subject.js';
import { listedRules, listEntry, listProvisions } from '../common/rules/permission-lists.js';
import { full, partial } from '../common/rules/support.js';
import type { RuleDialect } from '../harness.js';
import type { Support } from '../../model/level.js';
import { SETTINGS } from './files.js';
import { commandRule, isAnchored, mcpName, normalise, pathRule } from './spelling.js';
import { written } from './written.js';

const LISTS = { file: SETTINGS, normalise };

export const rules: RuleDialect = {
  compiler: () => (rule) => ({
    support: support(rule),
    entries: spellings(rule.subject).map((spelling) => listEntry(LISTS, rule.effect, spelling)),
  }),

  provisions(files) {
    const listed = listedRules(files.value(SETTINGS));
    // A `!` rule cancels the unanchored path rules above it, so beside one they prove nothing.
    const negated = listed.some(({ rule }) => /^(?:Read|Edit)\(!/.test(rule));
    const holds = (rule: string): boolean =>
      !negated || isAnchored(rule) || !/^(?:Read|Edit)\(/.test(rule);
    return listProvisions(
      LISTS,
      listed.filter(({ rule }) => holds(rule)),
    );
  },
  written,
};

function spellings(subject: Subject): string[] {
  if (subject.kind === 'command') {
    return wordSequences(subject.words).map((words) => commandRule(words, subject.exact));
  }
  if (subject.kind === 'mcp') return [`mcp__${mcpName(subject.server)}__${mcpName(subject.tool)}`];
  return subject.patterns.map((pattern) => pathRule(subject.kind, pattern));
}

const PATH_CAVEATS = {
  'deny read':
    'It stops the file tools and common shell readers, and blocks writing too. `grep -r`, `source`, `sh -c` and scripts still read the file.',
  'ask read': 'Only the Read tool asks: `cat` runs unprompted.',
  'deny edit':
    'It stops the file tools and common shell writers. A script can still write the file.',
  'ask edit': 'Only the file tools ask: a shell redirection does not.',
};

function support({ effect, subject }: Rule): Support {
  const mechanism = `permissions.${effect} in ${SETTINGS}`;
  if (subject.kind === 'mcp') return full(mechanism);
  if (subject.kind !== 'command') {
    return partial(mechanism, PATH_CAVEATS[`${effect} ${subject.kind}`]);
  }
  return partial(
    mechanism,
    "It matches the leading words as typed. An option before the subcommand (`git -C app commit`), a later or shorter flag, and `sh -c '…'` get past it.",
  );
}
