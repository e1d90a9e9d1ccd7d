import { counted } from '../../lib/text/plural.js';
import { itemsOf, valueAt } from '../../files/documents/value.js';
import { deadHooks } from '../common/audit/hooks.js';
import {
  ignoredKeys,
  ignoredOffSwitches,
  ignoredToolLists,
  namedIn,
} from '../common/audit/keys.js';
import {
  deadAmong,
  deadRule,
  type Audit,
  type AuditContext,
  type Flaw,
} from '../common/audit/model.js';
import { ignoredPaths } from '../common/rules/ignore-file.js';
import { serverEntries } from '../common/servers/tables.js';
import type { HarnessFiles } from '../config-file.js';
import { overrides } from './audit-overrides.js';
import { switches } from './audit-switches.js';
import { IGNORE_FILE, OUR_POLICY, POLICIES, SETTINGS, USER_POLICIES } from './files.js';
import { ruleFault } from './rule-faults.js';
import { ruleset, rulesOfFiles, spellMatch, tierOf, toolList, type PolicyRule } from './ruleset.js';
import { servers } from './servers.js';

const AS_POLICY_RULE = `Write a \`[[rule]]\` in a file under ${POLICIES}, and name that file in \`policyPaths\`.`;

export const audit: Audit = {
  deadRules,
  overrides,
  switches,

  strays: [
    {
      path: `${POLICIES}/*/*.toml`,
      holds: 'rules',
      repair: 'Name it in `policyPaths`: a named folder is read without its subfolders.',
    },
    { path: '.gemini/mcp.json', holds: 'servers', repair: `Move \`mcpServers\` to ${SETTINGS}.` },
  ],
  otherDenies: (files) => [
    { kind: 'read', patterns: ['.env', '.env*', '~/**'] },
    { kind: 'edit', patterns: ['.env', '~/**'] },
    ...ignoredPaths(files, IGNORE_FILE),
  ],
  switchedOff,
  ruleKeys: [['tools', 'exclude'], ['hooks', 'BeforeTool'], ['policyPaths']],
};

function switchedOff(files: HarnessFiles): (server: string) => boolean {
  const settings = files.value(SETTINGS);
  const isExcluded = namedIn(settings, ['mcp', 'excluded']);
  const isAllowed = namedIn(settings, ['mcp', 'allowed']);
  const hasAllowList = itemsOf(valueAt(settings, ['mcp', 'allowed'])).length > 0 && !isAllowed('*');
  return (server) => isExcluded(server) || (hasAllowList && !isAllowed(server));
}

function deadRules(context: AuditContext): Flaw[] {
  const { files, rules, hooks } = context;
  const isOff = switchedOff(files);
  const entries = serverEntries(servers, files).filter(({ server }) => !isOff(server));
  const inEntries = rules.filter(({ server }) => server !== undefined && !isOff(server));
  const inSettings = ruleset(files).filter(({ table }) => !table);
  return [
    ...[...rulesOfFiles(files)].flatMap(([file, held]) => deadInFile(file, held, context)),
    ...deadRestrictions(inSettings, context),
    ...['exclude', 'confirmationRequired'].flatMap((key) => commandsInToolList(files, key)),
    ...ignoredKeys(
      files,
      SETTINGS,
      [['excludeTools']],
      'Write whole tool names in `tools.exclude`.',
    ),
    ...ignoredKeys(
      files,
      SETTINGS,
      [
        ['permissions', 'deny'],
        ['permissions', 'ask'],
      ],
      AS_POLICY_RULE,
    ),
    ...deadAmong(inEntries, context),
    ...ignoredToolLists(entries, ['disabledTools', 'disabled_tools'], 'Write `excludeTools`.'),
    ...ignoredOffSwitches(entries, ['disabled', 'enabled'], 'Name the server in `mcp.excluded`.'),
    ...deadHooks(hooks),
  ];
}

/** A rule is examined even in a file that is not loaded, so that naming the file is the whole repair. */
function deadInFile(file: string, rules: PolicyRule[], context: AuditContext): Flaw[] {
  const { files } = context;
  const restrictions = rules.filter(({ effect }) => effect !== 'allow');
  const flaws = [
    ...ignoredKeys(files, file, [['rules']], 'Write `[[rule]]`.'),
    ...deadRestrictions(restrictions, context),
  ];

  const [first] = restrictions;
  // That our own file is named is a matter of drift.
  const isNamed = file === OUR_POLICY || tierOf(file, files.value(SETTINGS)) !== undefined;
  if (!first || isNamed) return flaws;
  const unloaded = {
    at: first.at,
    message: `This file is never loaded, which voids ${counted(restrictions.length, 'deny or ask rule')}: a project's policy file counts only when \`policyPaths\` names it.`,
    repair: `Write \`"policyPaths": ["${USER_POLICIES}", "${file}"]\` in ${SETTINGS}. That wakes its allow rules too.`,
  };
  return [unloaded, ...flaws];
}

/** A rule with a list of tools or commands is reported once, as a whole. */
function deadRestrictions(
  rules: PolicyRule[],
  { servers: names, isCompiled }: AuditContext,
): Flaw[] {
  return rules
    .filter(({ effect, at }) => effect !== 'allow' && !isCompiled(at))
    .flatMap((rule) => deadRule(spellMatch(rule), rule.at, ruleFault(rule, names)));
}

function commandsInToolList(files: HarnessFiles, key: string): Flaw[] {
  const fault = { why: `\`tools.${key}\` takes whole tool names only`, repair: AS_POLICY_RULE };
  return toolList(files, key, 'deny')
    .filter(({ content }) => content !== undefined)
    .flatMap(({ spelling, at }) => deadRule(spelling, at, fault));
}
