import {
  anything,
  each,
  fields,
  flag,
  forbidden,
  listOf,
  orNull,
  text,
  unless,
  validator,
  variants,
  wholeNumber,
} from '../common/validation.js';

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
export const hookEvents = fields(
  each(listOf(fields({ matcher: orNull(text), hooks: listOf(handler) })), EVENT_NAMES),
);

export const validateHooks = validator(
  fields(
    {
      description: orNull(text),
      hooks: unless((value) => Array.isArray(value) && value.length === 0, hookEvents),
    },
    { others: forbidden('is a top-level key other than `hooks` and `description`') },
  ),
);
