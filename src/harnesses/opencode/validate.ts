import { isTable, valueAt, type Value } from '../../files/documents/value.js';
import {
  each,
  fields,
  flag,
  forbidden,
  listOf,
  mapOf,
  number,
  oneOf,
  satisfying,
  table,
  text,
  texts,
  unless,
  variants,
  wholeNumber,
  type ValueShape,
} from '../common/validation.js';

/** OpenCode fills in `{env:NAME}` before it parses, so such a string may turn into anything. */
function choice(...choices: string[]): ValueShape {
  return unless(
    (value) => typeof value === 'string' && /\{(?:env|file):/.test(value),
    oneOf(...choices),
  );
}

const isBoolean = (value: Value): boolean => typeof value === 'boolean';

const action = choice('allow', 'ask', 'deny');

const rule: ValueShape = (value, at) => (isTable(value) ? mapOf(action) : action)(value, at);

const rules = fields(
  each(action, ['todowrite', 'question', 'webfetch', 'websearch', 'doom_loop']),
  { others: rule },
);

const permission: ValueShape = (value, at) => (isTable(value) ? rules : action)(value, at);

const permissions = forbidden(
  'is the format of the separate `opencode2`',
  'Write the rules under `permission`, in the singular.',
);

const THEME_COLORS = ['primary', 'secondary', 'accent', 'success', 'warning', 'error', 'info'];

const agentFields = {
  ...each(text, ['model', 'variant', 'prompt', 'description']),
  ...each(number, ['temperature', 'top_p']),
  ...each(flag, ['disable', 'hidden']),
  ...each(wholeNumber(1), ['steps', 'maxSteps']),
  mode: choice('subagent', 'primary', 'all'),
  color: satisfying(
    'a colour such as `"#ff5733"`, or a theme colour such as `primary`',
    (value) =>
      typeof value === 'string' && (/^#[\da-f]{6}$/i.test(value) || THEME_COLORS.includes(value)),
  ),
  options: table,
  tools: mapOf(flag),
  permission,
};

const serverOptions = { enabled: flag, timeout: unless(isTable, wholeNumber(1)) };

const serverShape = variants('type', {
  local: fields(
    { ...serverOptions, command: texts, cwd: text, environment: mapOf(text) },
    { required: ['command'] },
  ),
  remote: fields(
    {
      ...serverOptions,
      url: text,
      headers: mapOf(text),
      oauth: unless((value) => value === false, table),
    },
    { required: ['url'] },
  ),
});

/** An entry with `enabled` always loads: when the rest is wrong, it is taken for a mere switch. */
function isSwitch(server: Value): boolean {
  return typeof valueAt(server, ['enabled']) === 'boolean';
}

const server = unless(isSwitch, serverShape);

/** Under these two names OpenCode also takes the tables of its next format. */
const serverOrNewerTable = unless(
  (value) => isTable(value) && typeof value.type !== 'string',
  server,
);

const provider = fields({
  ...each(text, ['api', 'name', 'id', 'npm']),
  ...each(texts, ['env', 'whitelist', 'blacklist']),
  options: fields({ apiKey: text, baseURL: text }),
  models: mapOf(fields({ limit: fields({}, { required: ['context', 'output'] }) })),
});

export const validateConfig = fields({
  ...each(text, ['$schema', 'shell', 'small_model', 'default_agent', 'username']),
  ...each(texts, ['instructions', 'disabled_providers', 'enabled_providers']),
  ...each(flag, ['snapshot', 'autoshare']),
  ...each(table, ['server', 'compaction', 'experimental', 'enterprise']),
  ...each(unless(isBoolean, mapOf(table)), ['formatter', 'lsp']),
  ...each(mapOf(fields({ ...agentFields, permissions })), ['agent', 'mode']),
  autoupdate: unless(isBoolean, choice('notify')),
  command: mapOf(fields({ template: text }, { required: ['template'] })),
  logLevel: choice('DEBUG', 'INFO', 'WARN', 'ERROR'),
  mcp: fields(each(serverOrNewerTable, ['servers', 'timeout']), { others: server }),
  model: unless(isTable, text),
  plugin: listOf(unless(Array.isArray, text)),
  provider: mapOf(provider),
  share: choice('manual', 'auto', 'disabled'),
  tools: mapOf(flag),
  watcher: fields({ ignore: texts }),
  permission,
  permissions,
});

/** The frontmatter of an agent's Markdown file. */
export const validateAgent = unless((value) => !isTable(value), fields(agentFields));
