import type { Effect } from '../../model/rule.js';
import type { CompiledRule, RuleDialect, Speller } from '../common/rules/dialect.js';
import { NO_MODIFIERS, spanningStar } from '../common/rules/modifiers.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { listEntry } from '../common/rules/permission-lists.js';
import { enforcedBy, FETCH_TOOL_ONLY, isEveryHost, type Caveats } from '../common/rules/support.js';
import { unsupported } from '../common/unsupported.js';
import { SETTINGS } from './files.js';
import { predict } from './predict.js';
import { parse } from './reading.js';
import { BUILT_IN_TOOLS, commandRules, mcpRule, normalSpelling, pathRules } from './spelling.js';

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
  command: (subject, { effect }) =>
    spanningStar(subject) ?? listed(effect, commandRules(subject), AS_TYPED),
  read: ({ patterns }, { effect }) => listed(effect, pathRules('Read', patterns), ON_READ[effect]),
  edit: ({ patterns }, { effect }) => listed(effect, pathRules('Edit', patterns), ON_EDIT[effect]),
  mcp: ({ server, tool }, { effect }) => listed(effect, [mcpRule(server, tool)]),
  fetch(subject, { effect }) {
    if (isEveryHost(subject)) return listed(effect, [BUILT_IN_TOOLS.web_fetch], FETCH_TOOL_ONLY);
    if (!subject.hosts.every((host) => /^(?:\*\.)?[^*:]+$/.test(host))) {
      return unsupported('Claude Code takes a name, with a `*` only before its first dot.');
    }
    const spellings = subject.hosts.map((host) => `WebFetch(domain:${host})`);
    return listed(effect, spellings, FETCH_TOOL_ONLY);
  },
  tool: ({ name }, { effect }) => listed(effect, [BUILT_IN_TOOLS[name]]),
};

export const rules: RuleDialect = {
  parse,
  spell: () => speller,
  modifiers: { ...NO_MODIFIERS, wildcard: 'spelt', absolute: 'spelt' },
  predict,
};

function listed(effect: Effect, spellings: string[], ...caveats: Caveats): CompiledRule {
  return {
    support: enforcedBy(`permissions.${effect} in ${SETTINGS}`, ...caveats),
    entries: spellings.map((rule) =>
      listEntry(SETTINGS, effect, rule, normalSpelling(toolAndContent(rule))),
    ),
  };
}
