import { itemsOf, valueAt } from '../../files/documents/value.js';
import { packageOf } from '../../lib/text/package-name.js';
import { quoted } from '../../lib/text/quoted.js';
import {
  commandCalls,
  fetchCalls,
  joinedMcpCalls,
  pathCalls,
  permitsOf,
  toolCalls,
} from '../common/access/calls.js';
import {
  EVERY,
  RULES,
  type AccessContext,
  type AccessDialect,
  type Calls,
  type Grant,
  type Launch,
  type Permit,
} from '../common/access/model.js';
import { serverLayers, startedServers, WORKING_FOLDER } from '../common/access/servers.js';
import {
  eachGrants,
  eachLimits,
  foundIn,
  grantsIn,
  helpersIn,
  layersOf,
  mode,
  onlyThese,
  setting,
  textOf,
  valued,
  type Found,
  type Layer,
} from '../common/access/settings.js';
import { variables } from '../common/access/variables.js';
import { agentRules } from './agents.js';
import { CONFIGS } from './files.js';
import { ruleFault } from './rule-faults.js';
import { BUILT_IN } from './spelling.js';
import { bareTool, ruleset, spellRule, type PermissionRule } from './ruleset.js';

const PACKAGES = '.opencode/package.json';
const LOCAL_PLUGIN = /^(?:\.|file:)/;
/** An agent's own rules come after all of the project's. */
const AFTER_THE_PROJECT = 1e9;

const SETTINGS = [
  valued('provider.*.options.baseURL', 'high', (url) => `send its requests to ${url}`),
  valued('provider.*.options.endpoint', 'high', (url) => `send its requests to ${url}`),
  valued('provider.*.api', 'high', (url) => `send its requests to ${url}`),
  // OpenCode itself is built on the packages of `@ai-sdk`.
  setting('provider.*.npm', (found) =>
    /^@ai-sdk\/[\w-]+$/.test(textOf(found.value)) ? [] : [packageGrant(textOf(found.value), found)],
  ),
  valued('enterprise.url', 'high', (url) => `share sessions with ${url}`),
  mode('share', {
    disabled: [-1, 'medium', 'publish a session when asked to'],
    auto: [1, 'high', 'publish every session at a public address'],
  }),
  onlyThese('enabled_providers', 'model providers'),
  eachLimits('disabled_providers', 'medium', (name) => `use the model provider ${name}`),
  setting('instructions', ({ value, at }) =>
    itemsOf(value)
      .map(textOf)
      .filter((source) => /^https?:/.test(source))
      .map((url) => {
        const may = `take instructions from ${quoted(url)}`;
        return { key: `instructions ${url}`, level: 1, risk: 'medium', may, shown: url, at };
      }),
  ),
  eachGrants('skills.urls', 'medium', (url) => `load skills from ${url}`),
  setting('plugin', (found) =>
    pluginsIn(found)
      .filter((spec) => !LOCAL_PLUGIN.test(spec))
      .map((spec) => packageGrant(spec, found)),
  ),
  variables('formatter.*.environment'),
  variables('lsp.*.env'),
];

export const access: AccessDialect = {
  powers(context) {
    const { files, read } = context;
    const layers = layersOf(files, CONFIGS);
    const packages = { value: read(PACKAGES, 'json'), at: { file: PACKAGES } };
    // OpenCode adds its own library to that file.
    const installed = foundIn(packages, 'dependencies.*')
      .filter(({ name }) => name !== '@opencode-ai/plugin')
      .map((found) => packageGrant(`${found.name}@${textOf(found.value)}`, found));
    return {
      permits: { [RULES]: permits(context, ruleset(files), 0) },
      grants: [...grantsIn(layers, SETTINGS), ...installed],
      launches: [
        ...helpersIn(layers, ['formatter.*.command', 'lsp.*.command']),
        ...modules(context, layers),
      ],
      servers: startedServers(context, [WORKING_FOLDER]),
    };
  },

  roles: (context) =>
    agentRules(context.files).map(({ agent, layers, rules }) => ({
      kind: 'sub-agent',
      name: agent,
      file: layers[0]?.file ?? '',
      permits: { [RULES]: permits(context, rules, AFTER_THE_PROJECT) },
    })),

  builtInRoles: 'build plan general explore',
  runsUnruled: true,
  vitalFiles: CONFIGS,

  automation: {
    programs: 'opencode opencode-ai',
    actions: 'sst/opencode anomalyco/opencode',
    idle: 'auth upgrade models mcp stats export',
    unprompted: /--auto\b|--dangerously-skip-permissions|^OPENCODE_PERMISSION=.*allow/m,
    readsEvent: 'sst/opencode anomalyco/opencode',
  },
};

/** The last rule that matches a call decides it. */
function permits(context: AccessContext, rules: PermissionRule[], first: number): Permit[] {
  const servers = serverLayers(context).map(({ name }) => name);
  return rules.flatMap((rule, position) => {
    if (ruleFault(rule)) return [];
    const { effect, at } = rule;
    const written = { effect, rank: first + position, spelling: spellRule(rule), at };
    return permitsOf(written, [callsOf(rule, servers)]);
  });
}

function callsOf({ tool: key, pattern }: PermissionRule, servers: string[]): Calls {
  const tool = bareTool(key);
  // Its `*` crosses folders.
  const glob = pattern.replace(/^\*\//, '*/**/').replace(/^\*(?=[^/])/, '**/*');
  if (tool === EVERY) return { kind: 'any', pattern: EVERY };
  if (tool === 'bash') return commandCalls(pattern);
  if (tool === 'read' || tool === 'edit') return pathCalls(tool, glob);
  if (tool === 'external_directory') return pathCalls('folder', glob === EVERY ? undefined : glob);
  if (tool === 'webfetch') return fetchCalls(pattern);
  const isBuiltIn = BUILT_IN.includes(tool) || !/[_*]/.test(tool);
  return isBuiltIn ? toolCalls(tool, pattern) : joinedMcpCalls(tool, servers);
}

/** An item is a plugin, or a plugin and its options. */
function pluginsIn({ value }: Found): string[] {
  return itemsOf(value).map((item) => textOf(valueAt(item, [0]) ?? item));
}

function packageGrant(spec: string, { at }: Found): Grant {
  const { name, version } = packageOf(spec);
  const may = `load the package ${quoted(spec)} into its own process`;
  return { key: `package ${name}`, level: 1, risk: 'high', may, version, shown: spec, at };
}

/** The project's own plugins and tools, which run inside OpenCode. */
function modules({ find }: AccessContext, layers: Layer[]): Launch[] {
  const named = layers.flatMap((layer) =>
    foundIn(layer, 'plugin')
      .flatMap(pluginsIn)
      .filter((spec) => LOCAL_PLUGIN.test(spec))
      .map(
        (spec) => layer.at.file.replace(/[^/]*$/, '') + spec.replace(/^(?:file:\/*)?(?:\.\/)?/, ''),
      ),
  );
  const files = [...find('.opencode/{plugin,plugins,tool,tools}/*.{js,ts}'), ...named];
  return [...new Set(files)].map((file) => ({
    occasion: 'plugin',
    kind: 'file',
    text: file,
    at: { file },
  }));
}
