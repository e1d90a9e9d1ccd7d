import { counted } from '../../lib/text/plural.js';
import { itemsOf, valueAt, type Value } from '../../files/documents/value.js';
import {
  blanketAllow,
  ignoredKeys,
  ignoredOffSwitches,
  ignoredToolLists,
  namedIn,
  settingSwitches,
  type Setting,
} from '../common/audit/keys.js';
import {
  deadAmong,
  deadRule,
  strayHooks,
  type Audit,
  type AuditContext,
  type Flaw,
  type Switch,
} from '../common/audit/model.js';
import type { ListedHook } from '../common/hooks/reading.js';
import { ignoredPaths } from '../common/rules/ignore-file.js';
import { serverEntries } from '../common/servers/tables.js';
import type { HarnessFiles } from '../config-file.js';
import { overrides, trustedEntries } from './audit-overrides.js';
import { deadSettings, hiddenServers } from './audit-settings.js';
import { IGNORE_FILE, OUR_POLICY, POLICIES, SETTINGS, SHELL_TOOL, USER_POLICIES } from './files.js';
import { HOOK_NAME } from './guard.js';
import { hookName } from './hooks.js';
import { ruleFault } from './rule-faults.js';
import {
  dropsUserPolicies,
  ruleset,
  rulesOfFiles,
  spellMatch,
  tierOf,
  toolList,
  type PolicyRule,
} from './ruleset.js';
import { servers } from './servers.js';

const AS_POLICY_RULE = `Write a \`[[rule]]\` in a file under ${POLICIES}, and name that file in \`policyPaths\`.`;

export const audit: Audit = {
  deadRules,
  overrides,
  switches,

  lostServers(context) {
    const isOff = switchedOff(context.files);
    return hiddenServers(
      context,
      [...context.servers].filter((server) => !isOff(server)),
    );
  },
  subagents: {
    path: '.gemini/agents/*.md',
    keys: { allowed: 'tools', denied: 'tools', permissions: 'tools', readOnly: 'tools' },
    isStrict: true,
  },

  strays: [
    strayHooks('.gemini/{hooks,settings.local}.json', `\`hooks\` in ${SETTINGS}`),
    strayHooks('.gemini/hooks/hooks.json', `\`hooks\` in ${SETTINGS}`),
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
  const { files, rules } = context;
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
    ...deadSettings(context),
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
    message: `This file is never loaded, which disables ${counted(restrictions.length, 'deny or ask rule')}: a project's policy file counts only when \`policyPaths\` names it.`,
    repair: `Write \`"policyPaths": ["${USER_POLICIES}", "${file}"]\` in ${SETTINGS}. That makes its allow rules apply too.`,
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

const WEAKENING: Setting[] = [
  {
    path: ['hooksConfig', 'enabled'],
    when: [false],
    does: 'stops every hook',
    repair: 'Remove it.',
    stopsGuard: true,
  },
  {
    path: ['general', 'defaultApprovalMode'],
    when: ['auto_edit'],
    does: 'lets edits through without a prompt',
  },
  { path: ['tools', 'sandbox'], when: [false], does: "switches off a user's sandbox" },
  {
    path: ['context', 'fileFiltering', 'respectGeminiIgnore'],
    when: [false],
    does: 'lets the agent read what .geminiignore hides',
    repair: 'Remove it.',
  },
];

function switches({ files, hooks }: AuditContext): Switch[] {
  return [
    ...settingSwitches(SETTINGS, files.value(SETTINGS), WEAKENING),
    ...disabledHooks(files.value(SETTINGS), hooks),
    ...userPoliciesOff(files.value(SETTINGS)),
    ...trustedServers(files),
    ...allowedServers(files.value(SETTINGS)),
    ...ruleset(files)
      .filter(
        (rule) =>
          rule.effect === 'allow' &&
          !rule.conditional &&
          ['*', SHELL_TOOL].includes(spellMatch(rule)),
      )
      .map((rule) => blanketAllow(rule)),
  ];
}

function disabledHooks(settings: Value | undefined, hooks: ListedHook[]): Switch[] {
  const path = ['hooksConfig', 'disabled'];
  const guarding = new Set(
    hooks
      .filter(({ event }) => event === 'BeforeTool')
      .flatMap(({ handlers }) => handlers.map(({ fields }) => hookName(fields))),
  );
  return itemsOf(valueAt(settings, path)).flatMap((name, index) => {
    if (typeof name !== 'string' || !guarding.has(name)) return [];
    return {
      at: { file: SETTINGS, path: [...path, index] },
      message: '`hooksConfig.disabled` stops a `BeforeTool` hook.',
      repair: 'Take the hook off this list.',
      isSelective: true,
      stopsGuard: name === HOOK_NAME,
    };
  });
}

function userPoliciesOff(settings: Value | undefined): Switch[] {
  if (!dropsUserPolicies(settings)) return [];
  return [
    {
      at: { file: SETTINGS, path: ['policyPaths'] },
      message: `\`policyPaths\` leaves out \`${USER_POLICIES}\`, so each user's own rules stop loading.`,
      repair: `Add \`${USER_POLICIES}\` to the list.`,
    },
  ];
}

function allowedServers(settings: Value | undefined): Switch[] {
  const path = ['mcp', 'allowed'];
  if (itemsOf(valueAt(settings, path)).length === 0) return [];
  return [
    {
      at: { file: SETTINGS, path },
      message:
        '`mcp.allowed` also lets every tool of the servers that it names run without a prompt.',
      repair: 'Name the unwanted servers in `mcp.excluded` instead.',
    },
  ];
}

function trustedServers(files: HarnessFiles): Switch[] {
  return trustedEntries(files).map(({ server, file, path }) => ({
    at: { file, path: [...path, 'trust'] },
    server,
    message: `\`trust\` lets every tool of \`${server}\` run without a prompt.`,
    repair: 'Remove it, and leave the choice to each user.',
  }));
}
