import { isTable } from '../../files/documents/value.js';
import {
  allOf,
  anything,
  each,
  fields,
  flag,
  forbidden,
  keyName,
  listOf,
  mapOf,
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
import { profileChoice } from './profiles.js';

export const EVENT_NAMES = [
  'PreToolUse',
  'PermissionRequest',
  'PostToolUse',
  'SessionStart',
  'SessionEnd',
  'UserPromptSubmit',
  'Stop',
  'SubagentStart',
  'SubagentStop',
  'PreCompact',
  'PostCompact',
  'Interrupt',
  'PreModelRequest',
  'PostModelRequest',
];

const handler = variants('type', {
  command: fields(
    { command: text, timeout: orNull(wholeNumber(0)), async: flag },
    { required: ['command'] },
  ),
  ...each(anything, ['mcp_tool', 'prompt', 'agent']),
});

/** The same table serves `hooks.json` and `config.toml`. An unknown event is skipped unread. */
const hookEvents = fields(
  each(listOf(fields({ matcher: orNull(text), hooks: listOf(handler) })), EVENT_NAMES),
);

export const validateHooks = fields(
  {
    description: orNull(text),
    hooks: unless((value) => Array.isArray(value) && value.length === 0, hookEvents),
  },
  { others: forbidden('is a top-level key other than `hooks` and `description`') },
);

const seconds = satisfying(
  'a number of seconds',
  (value) => typeof value === 'number' && value >= 0,
);
const approvalMode = oneOf('auto', 'prompt', 'writes', 'approve');

const serverFields = fields({
  ...each(text, ['command', 'url', 'cwd', 'bearer_token_env_var']),
  ...each(texts, ['args', 'enabled_tools', 'disabled_tools']),
  ...each(mapOf(text), ['env', 'http_headers', 'env_http_headers']),
  ...each(flag, ['enabled', 'required']),
  ...each(seconds, ['startup_timeout_sec', 'tool_timeout_sec']),
  startup_timeout_ms: wholeNumber(0),
  env_vars: listOf(unless(isTable, text)),
  default_tools_approval_mode: approvalMode,
  tools: mapOf(fields({ approval_mode: approvalMode })),
  bearer_token: forbidden(
    'is not supported',
    'Name the variable that holds the token in `bearer_token_env_var`.',
  ),
});

const stdioServer = fields(
  each(forbidden('is not allowed beside `command`'), [
    'url',
    'http_headers',
    'env_http_headers',
    'bearer_token_env_var',
    'oauth_resource',
  ]),
);

const httpServer = fields(
  each(forbidden('is not allowed beside `url`'), ['args', 'env', 'env_vars', 'cwd']),
);

const transport: ValueShape = (server, at) => {
  if (!isTable(server)) return [];
  if (server.command !== undefined) return stdioServer(server, at);
  if (server.url !== undefined) return httpServer(server, at);
  return [
    {
      at,
      message: `${keyName(at.path)} has neither \`command\` nor \`url\`, which is an invalid transport for everyone whose own config lacks this server.`,
      repair: "Add the server's `command` or `url`, or remove the table.",
    },
  ];
};

const access: ValueShape = (value, at) => {
  if (isTable(value)) return mapOf(access)(value, at);

  const pattern = String(at.path?.at(-1));
  const isGlob = /[*?[]/.test(pattern.replace(/\/\*\*$/, ''));
  return (isGlob ? oneOf('deny', 'none') : oneOf('read', 'write', 'deny', 'none'))(value, at);
};

const profile = fields({
  extends: text,
  filesystem: fields({ glob_scan_max_depth: wholeNumber(0) }, { others: access }),
});

const approvalPolicy: ValueShape = (value, at) => {
  if (!isTable(value)) return oneOf('on-request', 'on-failure', 'never')(value, at);
  return fields({ granular: fields({}, { others: flag, required: ['sandbox_approval'] }) })(
    value,
    at,
  );
};

/** Keys that Codex ignores in a project, such as `profiles` and `notify`, may hold anything. */
const settings = fields({
  ...each(text, [
    'compact_prompt',
    'default_permissions',
    'developer_instructions',
    'instructions',
    'model',
    'model_instructions_file',
    'model_reasoning_effort',
    'plan_mode_reasoning_effort',
    'review_model',
    'service_tier',
  ]),
  ...each(flag, [
    'allow_login_shell',
    'check_for_update_on_startup',
    'hide_agent_reasoning',
    'show_raw_agent_reasoning',
  ]),
  ...each(wholeNumber(0), [
    'model_auto_compact_token_limit',
    'model_context_window',
    'project_doc_max_bytes',
    'tool_output_token_limit',
  ]),
  ...each(texts, ['project_doc_fallback_filenames', 'project_root_markers']),
  ...each(table, [
    'apps',
    'history',
    'memories',
    'plugins',
    'projects',
    'skills',
    'tools',
    'tui',
    'windows',
  ]),
  agents: fields({ max_threads: wholeNumber(0) }),
  approval_policy: approvalPolicy,
  approvals_reviewer: oneOf('user', 'auto_review', 'guardian_subagent'),
  features: mapOf(unless(isTable, flag)),
  file_opener: oneOf('vscode', 'vscode-insiders', 'windsurf', 'cursor', 'none'),
  hooks: hookEvents,
  mcp_servers: mapOf(allOf(serverFields, transport)),
  model_reasoning_summary: oneOf('auto', 'concise', 'detailed', 'none'),
  model_verbosity: oneOf('low', 'medium', 'high'),
  permissions: mapOf(profile),
  personality: oneOf('none', 'friendly', 'pragmatic'),
  sandbox_mode: oneOf('read-only', 'workspace-write', 'danger-full-access'),
  sandbox_workspace_write: fields({ network_access: flag, writable_roots: texts }),
  shell_environment_policy: fields({ inherit: oneOf('core', 'all', 'none') }),
  web_search: oneOf('disabled', 'cached', 'indexed', 'live'),
});

export const validateConfig = allOf(settings, profileChoice);
