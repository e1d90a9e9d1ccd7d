import { itemsOf, valueAt, type KeyPath, type Value } from '../../files/documents/value.js';
import { answeredAsks, approvingHooks, deadHooks, type Ask } from '../common/audit/hooks.js';
import {
  blanketAllows,
  ignoredKeys,
  ignoredOffSwitches,
  ignoredToolLists,
  namedIn,
  serverEntries,
  settingSwitches,
  type Setting,
} from '../common/audit/keys.js';
import {
  deadRule,
  type Audit,
  type Fault,
  type Flaw,
  type Override,
} from '../common/audit/model.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { listedRules } from '../common/rules/permission-lists.js';
import type { HarnessFiles } from '../config-file.js';
import { LOCAL_SETTINGS, MCP_JSON, SETTINGS } from './files.js';
import { negated } from './negations.js';
import { ruleFault } from './rule-faults.js';
import { servers, WITHHELD_FROM_HEADERS } from './servers.js';
import { isAnchored, normalise } from './spelling.js';

const BOTH_SETTINGS = [SETTINGS, LOCAL_SETTINGS];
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

const HOOK_NAMES = { event: 'PreToolUse', tools: new Map([['bash', 'Bash']]) };

export const audit: Audit = {
  deadRules: ({ files }) => [
    ...BOTH_SETTINGS.flatMap((file) => deadRulesIn(file, files)),
    ...ignoredToolLists(
      startedServers(files),
      ['tools', 'disabledTools', 'disabled_tools'],
      `Deny each unwanted tool as \`mcp__SERVER__TOOL\` in ${SETTINGS}.`,
    ),
    ...ignoredOffSwitches(
      startedServers(files),
      ['disabled', 'enabled'],
      `Name the server in \`disabledMcpjsonServers\` in ${SETTINGS}.`,
    ),
  ],

  overrides: ({ files }) => [
    ...cancellations(files),
    ...answeredAsks(approvingHooks(SETTINGS, files.value(SETTINGS)), asks(files)),
  ],

  switches: ({ files }) => [
    ...settingSwitches(SETTINGS, files.value(SETTINGS), SHARED_SETTINGS),
    // The rest of a developer's own settings is that developer's business.
    ...settingSwitches(LOCAL_SETTINGS, files.value(LOCAL_SETTINGS), [HOOKS_OFF]),
    ...blanketAllows(SETTINGS, files.value(SETTINGS), ['permissions', 'allow'], (rule) =>
      /^Bash(?:\(:?\*\))?$/.test(rule) ? 'any command' : undefined,
    ),
    ...approvingHooks(SETTINGS, files.value(SETTINGS)).map(({ flaw }) => flaw),
  ],

  switchedOff,

  lostServers: ({ files }) =>
    ignoredKeys(
      SETTINGS,
      files.value(SETTINGS),
      [['mcpServers']],
      `Move the servers to ${MCP_JSON}.`,
    ),

  strays: [
    {
      path: '.claudeignore',
      holds: 'rules',
      repair: `Write a \`Read(…)\` rule for each path under \`permissions.deny\` in ${SETTINGS}.`,
    },
    { path: '.claude/{mcp,.mcp}.json', holds: 'servers', repair: `Move it to ${MCP_JSON}.` },
  ],
  ruleKeys: [
    ['permissions', 'deny'],
    ['permissions', 'ask'],
    ['hooks', 'PreToolUse'],
  ],
  withheld: { variables: WITHHELD_FROM_HEADERS, within: 'headers.' },
};

function deadRulesIn(file: string, files: HarnessFiles): Flaw[] {
  const settings = files.value(file);
  const listed = listedRules(settings);
  const present = new Set(listed.map(({ effect, rule }) => `${effect} Write \`${rule}\`.`));
  const besideItsRepair = (effect: string, fault: Fault | undefined): Fault | undefined =>
    fault && present.has(`${effect} ${fault.repair}`)
      ? { ...fault, repair: 'Remove it: the rule that works is already there.', harmless: true }
      : fault;

  return [
    ...listed.flatMap(({ effect, rule, path }) =>
      deadRule(rule, { file, path }, besideItsRepair(effect, ruleFault(rule, files))),
    ),
    ...ignoredKeys(
      file,
      settings,
      MISPLACED_RULES,
      'Put rules in `permissions.deny` or `permissions.ask`.',
    ),
    ...itemsThatAreNoText(file, settings),
    ...deadHooks(file, settings, HOOK_NAMES),
  ];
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

function startedServers(files: HarnessFiles): ReturnType<typeof serverEntries> {
  const isOff = switchedOff(files);
  return serverEntries(files, servers.tables(files)).filter(({ server }) => !isOff(server));
}

function cancellations(files: HarnessFiles): Override[] {
  const listed = listedRules(files.value(SETTINGS));
  const anchored = new Set(
    listed.filter(({ rule }) => isAnchored(rule)).map(({ effect, rule }) => `${effect} ${rule}`),
  );
  const cancelled = negated(listed).filter(
    ({ rule: { effect, rule } }) => !anchored.has(`${effect} ${normalise(rule)}`),
  );
  return cancelled.map(({ rule, by, whole }) => ({
    at: { file: SETTINGS, path: by.path },
    cause: `\`${by.rule}\``,
    reason: 'A `!` rule takes its path back from the rules above it.',
    repair: 'Remove it, or anchor the rule with a leading slash, which no `!` can cancel.',
    defeated: { spelling: rule.rule, at: { file: SETTINGS, path: rule.path } },
    deliberate: !whole,
  }));
}

function asks(files: HarnessFiles): Ask[] {
  return listedRules(files.value(SETTINGS))
    .filter(({ effect }) => effect === 'ask')
    .map(({ rule, path }) => ({
      tool: toolAndContent(rule).tool,
      spelling: rule,
      at: { file: SETTINGS, path },
    }));
}
