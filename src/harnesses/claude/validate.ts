import { isTable, itemsOf } from '../../files/documents/value.js';
import {
  each,
  fields,
  flag,
  forbidden,
  list,
  listOf,
  mapOf,
  number,
  oneOf,
  orNull,
  satisfying,
  table,
  text,
  texts,
  unless,
  variants,
  wholeNumber,
  type ValueShape,
} from '../common/validation.js';

const handlerOptions = {
  timeout: satisfying(
    'a number of seconds above 0',
    (value) => typeof value === 'number' && value > 0,
  ),
  async: flag,
};

const handler = variants('type', {
  command: fields(
    { ...handlerOptions, command: text, onFailure: oneOf('block', 'continue') },
    { required: ['command'] },
  ),
  prompt: fields({ ...handlerOptions, prompt: text }, { required: ['prompt'] }),
  agent: fields({ ...handlerOptions, prompt: text }, { required: ['prompt'] }),
  http: fields({ ...handlerOptions, url: text }, { required: ['url'] }),
  mcp_tool: fields(handlerOptions, { required: ['server', 'tool'] }),
});

export const hookGroup = fields({ matcher: text, hooks: listOf(handler) }, { required: ['hooks'] });

const hookGroups = orNull(listOf(hookGroup));

/** A fault under any other event costs only that hook. */
const DECIDING_EVENTS = ['PreToolUse', 'PermissionRequest'];

const misplacedEvents = each(
  unless(
    (value) => !itemsOf(value).some(isTable),
    forbidden('is an event in the wrong place', 'Move it directly under the top-level `hooks`.'),
  ),
  DECIDING_EVENTS,
);

const hooks: ValueShape = (value, at) => {
  if (itemsOf(value).some(isTable)) return table(value, at);
  if (!isTable(value)) return [];

  const events = fields(each(hookGroups, DECIDING_EVENTS), {
    others: unless((other) => !isTable(other), fields(misplacedEvents)),
  });
  return events(value, at);
};

const permissions = fields({
  // An item that is no rule costs only itself.
  ...each(list, ['allow', 'deny', 'ask']),
  defaultMode: oneOf(
    'acceptEdits',
    'auto',
    'bypassPermissions',
    'default',
    'dontAsk',
    'manual',
    'plan',
  ),
  disableBypassPermissionsMode: oneOf('disable'),
  disableAutoMode: oneOf('disable'),
  additionalDirectories: texts,
});

const sandbox = fields({
  ...each(orNull(flag), [
    'failIfUnavailable',
    'autoAllowBashIfSandboxed',
    'allowUnsandboxedCommands',
    'enableWeakerNestedSandbox',
  ]),
  enabled: flag,
  excludedCommands: texts,
  ignoreViolations: table,
  network: fields({ allowedDomains: texts, allowUnixSockets: texts, allowLocalBinding: flag }),
  filesystem: fields(each(texts, ['allowWrite', 'denyWrite', 'denyRead'])),
});

const commandSetting = fields(
  { type: oneOf('command'), command: text },
  { required: ['type', 'command'] },
);

/** Claude Code ignores a settings file, rules and all, over a wrong type on any of these keys. */
export const validateSettings = fields({
  ...each(text, [
    '$schema',
    'agent',
    'apiKeyHelper',
    'autoMemoryDirectory',
    'awsAuthRefresh',
    'awsCredentialExport',
    'gcpAuthRefresh',
    'language',
    'minimumVersion',
    'model',
    'otelHeadersHelper',
    'outputStyle',
    'plansDirectory',
  ]),
  ...each(flag, [
    'alwaysThinkingEnabled',
    'autoCompactEnabled',
    'autoMemoryEnabled',
    'disableAllHooks',
    'fastMode',
    'includeCoAuthoredBy',
    'includeGitInstructions',
    'prefersReducedMotion',
    'promptSuggestionEnabled',
    'respectGitignore',
    'showThinkingSummaries',
    'showTurnDuration',
    'spinnerTipsEnabled',
    'syntaxHighlightingDisabled',
    'verbose',
    'voiceEnabled',
  ]),
  ...each(orNull(flag), [
    'allowManagedHooksOnly',
    'enableAllProjectMcpServers',
    'skipDangerousModePermissionPrompt',
    'skipWebFetchPreflight',
  ]),
  ...each(texts, [
    'allowedHttpHookUrls',
    'availableModels',
    'claudeMdExcludes',
    'companyAnnouncements',
    'httpHookAllowedEnvVars',
  ]),
  ...each(
    unless((value) => typeof value === 'string', texts),
    ['disabledMcpjsonServers', 'enabledMcpjsonServers'],
  ),
  ...each(table, [
    'autoMode',
    'env',
    'modelOverrides',
    'pluginConfigs',
    'skillOverrides',
    'spinnerVerbs',
    'worktree',
  ]),
  ...each(commandSetting, ['fileSuggestion', 'statusLine']),
  ...misplacedEvents,
  attribution: unless((value) => typeof value === 'boolean', fields({ commit: text, pr: text })),
  autoUpdatesChannel: oneOf('latest', 'stable', 'rc'),
  cleanupPeriodDays: wholeNumber(1),
  defaultShell: oneOf('bash', 'powershell'),
  disableAutoMode: orNull(oneOf('disable')),
  enabledPlugins: mapOf(unless(Array.isArray, flag)),
  feedbackSurveyRate: number,
  tui: oneOf('default', 'fullscreen'),
  hooks,
  permissions,
  sandbox,
});

/** A bad entry drops only itself, so only the outline decides whether `.mcp.json` loads. */
export const validateMcpJson = fields({ mcpServers: table }, { required: ['mcpServers'] });
