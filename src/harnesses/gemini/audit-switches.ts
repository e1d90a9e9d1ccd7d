import { itemsOf, stringsOf, valueAt, type Value } from '../../files/documents/value.js';
import {
  blanketAllow,
  serverEntries,
  settingSwitches,
  type Setting,
} from '../common/audit/keys.js';
import type { AuditContext, Switch } from '../common/audit/model.js';
import type { HarnessFiles } from '../config-file.js';
import { SETTINGS } from './files.js';
import { HOOK_NAME } from './guard.js';
import { USER_POLICIES } from './loading.js';
import { ruleset, SHELL_TOOL, spellMatch } from './ruleset.js';
import { servers } from './servers.js';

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

export function switches({ files }: AuditContext): Switch[] {
  return [
    ...settingSwitches(SETTINGS, files.value(SETTINGS), WEAKENING),
    ...disabledHooks(files.value(SETTINGS)),
    ...userPoliciesOff(files.value(SETTINGS)),
    ...trustedServers(files),
    ...allowedServers(files.value(SETTINGS)),
    ...ruleset(files)
      .filter(
        (rule) =>
          rule.decision === 'allow' &&
          !rule.conditional &&
          ['*', SHELL_TOOL].includes(spellMatch(rule)),
      )
      .map(({ at }) => blanketAllow(at.file, at.path ?? [], 'any command')),
  ];
}

function disabledHooks(settings: Value | undefined): Switch[] {
  const path = ['hooksConfig', 'disabled'];
  const guarding = new Set(
    itemsOf(valueAt(settings, ['hooks', 'BeforeTool']))
      .flatMap((group) => itemsOf(valueAt(group, ['hooks'])))
      .map((hook) => valueAt(hook, ['name']) ?? valueAt(hook, ['command'])),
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
  const named = stringsOf(valueAt(settings, ['policyPaths']));
  if (
    named.length === 0 ||
    named.some((path) => /^(?:~|\$\{?HOME\}?)\/\.gemini\/policies\/?$/.test(path))
  )
    return [];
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
  return serverEntries(files, servers.tables(files))
    .filter(({ entry }) => valueAt(entry, ['trust']) === true)
    .map(({ server, file, path }) => ({
      at: { file, path: [...path, 'trust'] },
      server,
      message: `\`trust\` lets every tool of \`${server}\` run without a prompt.`,
      repair: 'Remove it, and leave the choice to each user.',
    }));
}
