import { isTable, itemsOf, valueAt, type Value } from '../../files/documents/value.js';
import { counted } from '../../lib/text/plural.js';
import { deadHooks } from '../common/audit/hooks.js';
import {
  ignoredKeys,
  ignoredOffSwitches,
  ignoredToolLists,
  namedIn,
  serverEntries,
} from '../common/audit/keys.js';
import { deadRule, type Audit, type AuditContext, type Flaw } from '../common/audit/model.js';
import { ignoredPaths } from '../common/rules/ignore-file.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { starredTools } from '../common/rules/tool-lists.js';
import { effectiveFiles, type HarnessFiles, type LoadedFile } from '../config-file.js';
import { overrides } from './audit-overrides.js';
import { switches } from './audit-switches.js';
import { IGNORE_FILE, OUR_POLICY, POLICIES, SETTINGS } from './files.js';
import { USER_POLICIES } from './loading.js';
import { ruleFault } from './rule-faults.js';
import { readRule, ruleset, SHELL_TOOL, spellMatch, tierOf } from './ruleset.js';
import { servers } from './servers.js';

const AS_POLICY_RULE = `Write a \`[[rule]]\` in a file under ${POLICIES}, and name that file in \`policyPaths\`.`;

const HOOK_NAMES = {
  event: 'BeforeTool',
  tools: new Map([
    ['Bash', SHELL_TOOL],
    ['Read', 'read_file'],
    ['Write', 'write_file'],
    ['Edit', 'replace'],
  ]),
};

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
  const { files, servers: names } = context;
  const settings = files.value(SETTINGS);
  const isOff = switchedOff(files);
  const entries = serverEntries(files, servers.tables(files)).filter(
    ({ server }) => !isOff(server),
  );
  return [
    ...effectiveFiles(files)
      .filter(({ spec }) => spec.format === 'toml')
      .flatMap((file) => deadPolicyRules(file, context)),
    ...ruleset(files)
      .filter(({ decision, table }) => decision !== 'allow' && !table)
      .flatMap((rule) => deadRule(spellMatch(rule), rule.at, ruleFault(rule, names))),
    ...['exclude', 'confirmationRequired'].flatMap((key) => commandsInToolList(settings, key)),
    ...ignoredKeys(
      SETTINGS,
      settings,
      [['excludeTools']],
      'Write whole tool names in `tools.exclude`.',
    ),
    ...ignoredKeys(
      SETTINGS,
      settings,
      [
        ['permissions', 'deny'],
        ['permissions', 'ask'],
      ],
      AS_POLICY_RULE,
    ),
    ...starredTools(entries, 'excludeTools'),
    ...ignoredToolLists(entries, ['disabledTools', 'disabled_tools'], 'Write `excludeTools`.'),
    ...ignoredOffSwitches(entries, ['disabled', 'enabled'], 'Name the server in `mcp.excluded`.'),
    ...deadHooks(SETTINGS, settings, HOOK_NAMES),
  ];
}

/** A rule is examined even in a file that is not loaded, so that naming the file is the whole repair. */
function deadPolicyRules(
  { path: file, document }: LoadedFile,
  { files, servers: names }: AuditContext,
): Flaw[] {
  const restrictions = itemsOf(valueAt(document?.value, ['rule']))
    .flatMap((table, index) =>
      isTable(table) ? readRule(table, 0, { file, path: ['rule', index] }) : [],
    )
    .filter(({ decision }) => decision !== 'allow');
  const flaws = [
    ...ignoredKeys(file, document?.value, [['rules']], 'Write `[[rule]]`.'),
    ...restrictions.flatMap((rule) => deadRule(spellMatch(rule), rule.at, ruleFault(rule, names))),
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

function commandsInToolList(settings: Value | undefined, key: string): Flaw[] {
  const fault = { why: `\`tools.${key}\` takes whole tool names only`, repair: AS_POLICY_RULE };
  return itemsOf(valueAt(settings, ['tools', key])).flatMap((name, index) =>
    typeof name === 'string' && toolAndContent(name).content !== undefined
      ? deadRule(name, { file: SETTINGS, path: ['tools', key, index] }, fault)
      : [],
  );
}
