import { valueAt } from '../../files/documents/value.js';
import {
  each,
  fields,
  flag,
  forbidden,
  listOf,
  mapOf,
  number,
  orNull,
  table,
  text,
  texts,
  wholeNumber,
  type ValueShape,
} from '../common/validation.js';

const userSetting = forbidden(
  'is a user setting, and a project may set only `permissions`',
  'Move it to `~/.cursor/cli-config.json`.',
);

export const validateCli = fields({
  ...each(userSetting, ['version', 'editor', 'approvalMode', 'sandbox']),
  permissions: fields({ allow: texts, deny: texts }, { required: ['allow'] }),
});

const hookOptions = {
  timeout: number,
  matcher: text,
  failClosed: flag,
  loop_limit: orNull(number),
};
const commandHook = fields({ ...hookOptions, command: text }, { required: ['command'] });
const promptHook = fields({ ...hookOptions, prompt: text }, { required: ['prompt'] });

const nestedHook = forbidden(
  "nests its hooks as Claude Code does, where Cursor's entries are flat",
  'Write each hook as `{ "command": "…" }`, under an event name of Cursor\'s such as `preToolUse`.',
);

const hook: ValueShape = (value, at) => {
  if (valueAt(value, ['type']) === 'prompt') return promptHook(value, at);
  const isNested =
    Array.isArray(valueAt(value, ['hooks'])) && valueAt(value, ['command']) === undefined;
  return (isNested ? nestedHook : commandHook)(value, at);
};

/** One malformed entry voids the whole file. */
export const validateHooks = fields({ version: wholeNumber(1), hooks: mapOf(listOf(hook)) });

export const validateMcpJson = fields({ mcpServers: table });
