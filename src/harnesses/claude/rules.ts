import type { Effect } from '../../model/rule.js';
import { wordSequences } from '../../model/subject.js';
import type { CompiledRule, RuleDialect, Speller } from '../common/rules/dialect.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { listEntry } from '../common/rules/permission-lists.js';
import { enforcedBy, type Caveats } from '../common/rules/support.js';
import { SETTINGS } from './files.js';
import { predict } from './predict.js';
import { parse } from './reading.js';
import { commandRule, mcpRule, normalSpelling, pathRule } from './spelling.js';

const AS_TYPED =
  "It matches the leading words as typed. An option before the subcommand (`git -C app commit`), a later or shorter flag, and `sh -c '…'` get past it.";

const READ_CAVEATS = {
  deny: 'It stops the file tools and common shell readers, and blocks writing too. `grep -r`, `source`, `sh -c` and scripts still read the file.',
  ask: 'Only the Read tool asks: `cat` runs unprompted.',
};

const EDIT_CAVEATS = {
  deny: 'It stops the file tools and common shell writers. A script can still write the file.',
  ask: 'Only the file tools ask: a shell redirection does not.',
};

const speller: Speller = {
  command: ({ words, exact }, { effect }) =>
    listed(
      effect,
      wordSequences(words).map((sequence) => commandRule(sequence, exact)),
      AS_TYPED,
    ),
  read: ({ patterns }, { effect }) =>
    listed(
      effect,
      patterns.map((pattern) => pathRule('Read', pattern)),
      READ_CAVEATS[effect],
    ),
  edit: ({ patterns }, { effect }) =>
    listed(
      effect,
      patterns.map((pattern) => pathRule('Edit', pattern)),
      EDIT_CAVEATS[effect],
    ),
  mcp: ({ server, tool }, { effect }) => listed(effect, [mcpRule(server, tool)]),
};

export const rules: RuleDialect = { parse, spell: () => speller, modifiers: {}, predict };

function listed(effect: Effect, spellings: string[], ...caveats: Caveats): CompiledRule {
  return {
    support: enforcedBy(`permissions.${effect} in ${SETTINGS}`, ...caveats),
    entries: spellings.map((rule) =>
      listEntry(SETTINGS, effect, rule, normalSpelling(toolAndContent(rule))),
    ),
  };
}
