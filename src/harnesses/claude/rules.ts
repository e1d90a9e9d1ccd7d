import type { Effect } from '../../model/rule.js';
import type { CompiledRule, RuleDialect, Speller } from '../common/rules/dialect.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { listEntry } from '../common/rules/permission-lists.js';
import { enforcedBy, type Caveats } from '../common/rules/support.js';
import { SETTINGS } from './files.js';
import { predict } from './predict.js';
import { parse } from './reading.js';
import { commandRules, mcpRule, normalSpelling, pathRules } from './spelling.js';

const AS_TYPED =
  "It matches the leading words as typed. An option before the subcommand (`git -C app commit`), a later or shorter flag, and `sh -c '…'` get past it.";

const ON_READ = {
  deny: 'It stops the file tools and common shell readers, and blocks writing too. `grep -r`, `source`, `sh -c` and scripts still read the file.',
  ask: 'Only the Read tool asks: `cat` runs unprompted.',
};

const ON_EDIT = {
  deny: 'It stops the file tools and common shell writers. A script can still write the file.',
  ask: 'Only the file tools ask: a shell redirection does not.',
};

const speller: Speller = {
  command: (subject, { effect }) => listed(effect, commandRules(subject), AS_TYPED),
  read: ({ patterns }, { effect }) => listed(effect, pathRules('Read', patterns), ON_READ[effect]),
  edit: ({ patterns }, { effect }) => listed(effect, pathRules('Edit', patterns), ON_EDIT[effect]),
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
