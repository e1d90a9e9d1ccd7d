import { itemsOf, stringsOf, valueAt, type Value } from '../../files/documents/value.js';
import { blanketAllow, settingSwitches, type Setting } from '../common/audit/keys.js';
import type { AuditContext, Switch } from '../common/audit/model.js';
import type { ListedHook } from '../common/hooks/reading.js';
import type { HarnessFiles } from '../config-file.js';
import { trustedEntries } from './audit-overrides.js';
import { SETTINGS, SHELL_TOOL, USER_POLICIES } from './files.js';
import { HOOK_NAME } from './guard.js';
import { hookName } from './hooks.js';
import { ruleset, spellMatch } from './ruleset.js';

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

export function switches({ files, hooks }: AuditContext): Switch[] {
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
  return trustedEntries(files).map(({ server, file, path }) => ({
    at: { file, path: [...path, 'trust'] },
    server,
    message: `\`trust\` lets every tool of \`${server}\` run without a prompt.`,
    repair: 'Remove it, and leave the choice to each user.',
  }));
}
