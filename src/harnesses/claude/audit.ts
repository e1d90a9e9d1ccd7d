import { once } from '../../lib/collections/remembered.js';
import { itemsOf, valueAt, type KeyPath, type Value } from '../../files/documents/value.js';
import { answeredAsks, approvingHooks, type ApprovingHook } from '../common/audit/hooks.js';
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
  deadRule,
  strayHooks,
  type Audit,
  type AuditContext,
  type Flaw,
  type Override,
  type RuleFault,
} from '../common/audit/model.js';
import type { ListedHook } from '../common/hooks/reading.js';
import { listedAtAnyDepth } from '../common/rules/permission-lists.js';
import type { NativeRule } from '../common/rules/reading.js';
import { serverEntries, type ServerEntry } from '../common/servers/tables.js';
import type { HarnessFiles } from '../config-file.js';
import { deadSettings, subagents, unfilled } from './audit-settings.js';
import { LOCAL_SETTINGS, MCP_JSON, SETTINGS } from './files.js';
import { negated, sharedRules } from './reading.js';
import { servers, WITHHELD_FROM_HEADERS } from './servers.js';
import { normalSpelling } from './spelling.js';

const ANY_COMMAND = /^Bash(?:\(:?\*\))?$/;
const MODE = ['permissions', 'defaultMode'];

const HOOKS_OFF: Setting = {
  path: ['disableAllHooks'],
  when: [true],
  does: 'stops every hook',
  repair: 'Remove it.',
  stopsGuard: true,
};

const SHARED_SETTINGS: Setting[] = [
  HOOKS_OFF,
  { path: MODE, when: ['acceptEdits'], does: 'lets every edit through without a prompt' },
  {
    path: MODE,
    when: ['bypassPermissions'],
    does: "asks for no prompts at all, which is ignored in a project's settings",
    harmless: true,
  },
  { path: ['sandbox', 'enabled'], when: [false], does: "switches off a user's sandbox" },
  {
    path: ['enableAllProjectMcpServers'],
    when: [true],
    does: `starts every server of ${MCP_JSON} unasked, those added later too`,
    repair: 'Name the reviewed servers in `enabledMcpjsonServers` instead.',
  },
];

const MISPLACED_RULES: KeyPath[] = [
  ['deny'],
  ['ask'],
  ['disallowedTools'],
  ['ignorePatterns'],
  ['permission'],
  ['permissions', 'denied'],
];

export const audit: Audit = {
  deadRules: (context) => [
    ...[SETTINGS, LOCAL_SETTINGS].flatMap((file) => deadRulesIn(file, context)),
    ...deadSettings(context),
    ...ignoredToolLists(
      startedServers(context.files),
      ['tools', 'disabledTools', 'disabled_tools'],
      `Deny each unwanted tool as \`mcp__SERVER__TOOL\` in ${SETTINGS}.`,
    ),
    ...ignoredOffSwitches(
      startedServers(context.files),
      ['disabled', 'enabled'],
      `Name the server in \`disabledMcpjsonServers\` in ${SETTINGS}.`,
    ),
  ],

  overrides: ({ files, hooks }) => [
    ...cancellations(files),
    ...answeredAsks(approvers(hooks), sharedRules(files), ({ tool }) => tool),
  ],

  switches: ({ files, rules, hooks }) => [
    ...settingSwitches(SETTINGS, files.value(SETTINGS), SHARED_SETTINGS),
    // The rest of a developer's own settings is that developer's business.
    ...settingSwitches(LOCAL_SETTINGS, files.value(LOCAL_SETTINGS), [HOOKS_OFF]),
    ...rules
      .filter(
        ({ effect, apart, spelling }) => effect === 'allow' && !apart && ANY_COMMAND.test(spelling),
      )
      .map((rule) => blanketAllow(rule)),
    ...approvers(hooks).map(({ flaw }) => flaw),
  ],

  switchedOff,
  unfilled,
  subagents,
  atAnyDepth: listedAtAnyDepth,
  ignoresShortTimeouts: true,

  lostServers: ({ files }) =>
    ignoredKeys(files, SETTINGS, [['mcpServers']], `Move the servers to ${MCP_JSON}.`),

  strays: [
    {
      path: '.claudeignore',
      holds: 'rules',
      repair: `Write a \`Read(…)\` rule for each path under \`permissions.deny\` in ${SETTINGS}.`,
    },
    { path: '.claude/{mcp,.mcp}.json', holds: 'servers', repair: `Move it to ${MCP_JSON}.` },
    strayHooks(
      '.claude/{hooks.json,hook.json,hooks.yaml,hooks.yml,setting.json,settings.jsonc}',
      `\`hooks\` in ${SETTINGS}`,
    ),
    strayHooks('.claude/hooks/{hooks,settings}.json', `\`hooks\` in ${SETTINGS}`),
  ],
  ruleKeys: [
    ['permissions', 'deny'],
    ['permissions', 'ask'],
    ['hooks', 'PreToolUse'],
  ],
  withheld: { variables: WITHHELD_FROM_HEADERS, within: 'headers.' },
};

function deadRulesIn(file: string, { files, rules, isCompiled }: AuditContext): Flaw[] {
  const listed = rules.filter(({ effect, at }) => effect !== 'allow' && at.file === file);
  const present = once(
    () => new Set(listed.map(({ effect, spelling }) => `${effect} Write \`${spelling}\`.`)),
  );
  const faultOf = ({ effect, at, sense }: NativeRule): RuleFault | undefined => {
    const fault = isCompiled(at) ? undefined : sense().fault;
    if (!fault || !present().has(`${effect} ${fault.repair}`)) return fault;
    return { ...fault, repair: 'Remove it: the rule that works is already there.', harmless: true };
  };

  return [
    ...listed.flatMap((rule) => deadRule(rule.spelling, rule.at, faultOf(rule))),
    ...ignoredKeys(
      files,
      file,
      MISPLACED_RULES,
      'Put rules in `permissions.deny` or `permissions.ask`.',
    ),
    ...itemsThatAreNoText(file, files.value(file)),
  ];
}

function approvers(hooks: ListedHook[]): ApprovingHook[] {
  return approvingHooks(hooks.filter(({ at }) => at.file === SETTINGS));
}

function itemsThatAreNoText(file: string, settings: Value | undefined): Flaw[] {
  return ['deny', 'ask'].flatMap((list) =>
    itemsOf(valueAt(settings, ['permissions', list])).flatMap((item, index) =>
      typeof item === 'string'
        ? []
        : {
            at: { file, path: ['permissions', list, index] },
            message: 'A rule is a string, so this item is skipped.',
            repair: 'Write it as in `"Bash(git push *)"`.',
          },
    ),
  );
}

function switchedOff(files: HarnessFiles): (server: string) => boolean {
  return namedIn(files.value(SETTINGS), ['disabledMcpjsonServers']);
}

function startedServers(files: HarnessFiles): ServerEntry[] {
  const isOff = switchedOff(files);
  return serverEntries(servers, files).filter(({ server }) => !isOff(server));
}

function cancellations(files: HarnessFiles): Override[] {
  const anchored = once(
    () =>
      new Set(
        sharedRules(files).flatMap(({ effect, spelling, line }) =>
          line?.anchor ? `${effect} ${spelling}` : [],
        ),
      ),
  );
  return negated(files)
    .filter(({ rule }) => !anchored().has(`${rule.effect} ${normalSpelling(rule)}`))
    .map(({ rule, by, whole }) => ({
      at: by.at,
      cause: `\`${by.spelling}\``,
      reason: 'A `!` rule exempts its path from the rules above it.',
      repair: 'Remove it, or anchor the rule with a leading slash, which no `!` can cancel.',
      defeated: rule,
      deliberate: !whole,
    }));
}
