import { posix } from 'node:path';
import { isTable, itemsOf, valueAt, type Value } from '../../files/documents/value.js';
import { quoted } from '../../lib/text/quoted.js';
import { countSequences, wordSequences } from '../../model/subject.js';
import { isLive, mcpPermits, pathCalls, permitsOf, prefixCalls } from '../common/access/calls.js';
import { hookLaunches, hookLaunchesIn } from '../common/access/launches.js';
import {
  RULES,
  type AccessContext,
  type AccessDialect,
  type Grant,
  type Permit,
} from '../common/access/model.js';
import { startedServers, WORKING_FOLDER } from '../common/access/servers.js';
import {
  eachLimits,
  folderRating,
  foundIn,
  grantedBy,
  grantsIn,
  hooksOff,
  layersOf,
  limitedBy,
  listed,
  mode,
  onlyThese,
  setting,
  textOf,
  valued,
  type Found,
  type Layer,
  type Step,
} from '../common/access/settings.js';
import { variables } from '../common/access/variables.js';
import { nativeHooks } from '../common/hooks/reading.js';
import { isRejected } from '../config-file.js';
import { CONFIG } from './files.js';
import { selectedProfiles } from './profiles.js';
import { isServerDefault, prefixRules, toolRules } from './reading.js';

const MOST_SEQUENCES = 4096;

const READ_ONLY: Step = [-2, 'medium', 'write files in the project without asking'];
const WORKSPACE: Step = [-1, 'low', "run in each user's own sandbox mode"];
const NO_SANDBOX: Step = [1, 'high', 'run commands outside the sandbox'];
const BY_A_MODEL: Step = [1, 'high', 'have a model approve its calls, in place of the user'];

// `model_provider`, `openai_base_url`, `notify`, `profile` and `otel` are ignored in a project.
const SETTINGS = [
  mode('sandbox_mode', {
    'read-only': READ_ONLY,
    'workspace-write': WORKSPACE,
    'danger-full-access': NO_SANDBOX,
  }),
  mode('approval_policy', {
    'on-failure': [1, 'medium', 'run commands unasked until one fails in the sandbox'],
    never: [2, 'high', 'act without ever asking'],
  }),
  mode('approvals_reviewer', { auto_review: BY_A_MODEL, guardian_subagent: BY_A_MODEL }),
  grantedBy('sandbox_workspace_write.network_access', true, 'high', 'reach any host unasked'),
  listed('sandbox_workspace_write.writable_roots', 1, folderRating('write to')),
  limitedBy('sandbox_workspace_write.exclude_slash_tmp', true, 'low', 'write to `/tmp`'),
  mode('web_search', {
    disabled: [-1, 'medium', 'search the web'],
    live: [1, 'medium', 'read live pages of the web'],
  }),
  hooksOff('features.hooks', false),
  hooksOff('features.codex_hooks', false),
  limitedBy('features.shell_tool', false, 'medium', 'run commands'),
  variables('shell_environment_policy.set'),
  mode('shell_environment_policy.inherit', {
    none: [-2, 'medium', "give commands more of the user's variables"],
    core: [-1, 'medium', "give commands all of the user's variables"],
  }),
  mode('shell_environment_policy.ignore_default_excludes', {
    false: [-1, 'medium', 'give commands the variables that hold keys and tokens'],
    true: [1, 'medium', 'give commands the variables that hold keys and tokens'],
  }),
  eachLimits(
    'shell_environment_policy.exclude',
    'medium',
    (name) => `give commands the variable ${name}`,
  ),
  onlyThese('shell_environment_policy.include_only', 'variables in commands'),
  setting('plugins.*.enabled', ({ key, name, value, at }) => {
    const may = `load the plugin ${quoted(name)}, with its hooks and servers`;
    return value === true ? [{ key, level: 1, risk: 'high', may, shown: key, at }] : [];
  }),
  valued('marketplaces.*.source', 'high', (source) => `install plugins from ${source}`),
  grantedBy(
    'apps.*.default_tools_approval_mode',
    'approve',
    'medium',
    "call an app's tools unasked",
  ),
];

const SERVER_FIELDS = [WORKING_FOLDER, onlyThese('enabled_tools', 'tools')];

export const access: AccessDialect = {
  powers(context) {
    const { files } = context;
    const [config = { value: undefined, at: { file: CONFIG } }] = layersOf(files, [CONFIG]);
    const tools = toolRules(files).flatMap((rule) =>
      // A hidden tool is never called, and a tool's own mode beats its server's.
      mcpPermits([rule]).map((permit) => ({
        ...permit,
        rank: rule.effect === 'deny' ? 2 : Number(!isServerDefault(rule)),
      })),
    );
    return {
      permits: { [RULES]: [...commandPermits(context), ...tools], sandbox: pathPermits(config) },
      grants: [...grantsIn([config], SETTINGS), ...profileGrants(config), ...hostPaths(context)],
      launches: hookLaunches(nativeHooks(files)),
      servers: startedServers(context, SERVER_FIELDS),
    };
  },

  roles: (context) =>
    context.find('.codex/agents/*.toml').map((file) => {
      const layer = { value: context.read(file, 'toml'), at: { file, path: [] } };
      return {
        kind: 'sub-agent',
        name: posix.basename(file, '.toml'),
        file,
        grants: [...grantsIn([layer], SETTINGS), ...profileGrants(layer)],
        launches: hookLaunchesIn(layer, true),
        servers: startedServers(context, SERVER_FIELDS, foundIn(layer, 'mcp_servers.*')),
      };
    }),

  vitalFiles: [CONFIG],

  automation: {
    programs: 'codex @openai/codex',
    actions: 'openai/codex-action',
    idle: 'login logout mcp completion execpolicy features',
    unprompted:
      /--dangerously-bypass-approvals|--yolo|--full-auto|(?:(?<!\S)-a|--ask-for-approval|approval_policy)[\s="']+never/,
    unsandboxed:
      /--dangerously-bypass-approvals|--yolo|danger-full-access|^safety[-_]strategy=unsafe/m,
    forAnyone: /^allow[-_]users=\*|^require[-_]repo[-_]write=false/m,
  },
};

function commandPermits({ files }: AccessContext): Permit[] {
  // One file that does not load takes the rules of the others with it.
  if (files.all.some((file) => file.spec.format === 'starlark' && isRejected(file))) return [];
  return prefixRules(files)
    .filter(isLive)
    .flatMap((rule) => {
      const isCountable = countSequences(rule.words) <= MOST_SEQUENCES;
      const sequences = wordSequences(isCountable ? rule.words : rule.words.slice(0, 1));
      return permitsOf(
        rule,
        sequences.map((words) => prefixCalls(words.join(' '))),
      );
    });
}

/** `host_executable` keeps the rules for a program from matching it at any other path. */
function hostPaths({ files }: AccessContext): Grant[] {
  return files.all
    .filter(({ spec }) => spec.format === 'starlark')
    .flatMap(({ path: file, document }) =>
      itemsOf(document?.value).flatMap((call, index): Grant[] => {
        if (valueAt(call, ['call']) !== 'host_executable') return [];
        const name = textOf(valueAt(call, ['arguments', 'name']));
        const may = `get past the rules for ${quoted(name)} by another path to it`;
        const [key, at] = [`host_executable ${name}`, { file, path: [index] }];
        return [{ key, level: 1, risk: 'medium', may, shown: key, at }];
      }),
    );
}

/** A setting of the selected permission profile, or of one that it extends. The nearest is last. */
function inProfiles(config: Layer, ...path: string[]): Found[] {
  return selectedProfiles(config.value)
    .toReversed()
    .flatMap((profile) => foundIn(config, ['permissions', profile, ...path]));
}

function pathPermits(config: Layer): Permit[] {
  const entries = [
    ...inProfiles(config, 'filesystem', '*').filter(({ value }) => !isTable(value)),
    ...inProfiles(config, 'filesystem', ':workspace_roots', '*'),
  ];
  return [...new Map(entries.map((entry) => [entry.name, entry])).values()].flatMap(
    ({ name, value, at }) => {
      const glob = name === ':root' ? '/' : name;
      if (glob.startsWith(':')) return [];
      const effects = effectsOf(value, /^[/~]/.test(glob));
      return (['read', 'edit'] as const).flatMap((kind) => {
        const effect = effects[kind];
        // The longest path decides.
        const rule = { rank: glob.length, spelling: `${name} = ${textOf(value)}`, at };
        return effect ? permitsOf({ ...rule, effect }, [pathCalls(kind, glob)]) : [];
      });
    },
  );
}

function effectsOf(
  access: Value,
  isOutside: boolean,
): Partial<Record<'read' | 'edit', Permit['effect']>> {
  if (access === 'deny' || access === 'none') return { read: 'deny', edit: 'deny' };
  if (access === 'read') return { read: 'unruled', edit: isOutside ? 'unruled' : 'ask' };
  return access === 'write' ? { read: 'unruled', edit: isOutside ? 'allow' : 'unruled' } : {};
}

/** Profiles go by what they come to, so that renaming one changes nothing. */
function profileGrants(config: Layer): Grant[] {
  const steps = {
    ':read-only': READ_ONLY,
    ':workspace': WORKSPACE,
    ':danger-full-access': NO_SANDBOX,
  };
  const builtIn = selectedProfiles(config.value).at(-1);
  const chosen = { value: { default_permissions: builtIn ?? null }, at: config.at };
  const network = inProfiles(config, 'network').map(({ value, at }) => ({ value, at }));
  return [
    ...grantsIn([chosen], [mode('default_permissions', steps)]),
    ...grantsIn(network, [
      grantedBy('enabled', true, 'high', 'reach the network from the sandbox'),
      setting('domains.*', ({ key, name, value, at }) => {
        const may = `reach ${quoted(name)} from the sandbox`;
        const level = value === 'allow' ? 1 : -1;
        return [{ key, level, risk: 'medium', may, shown: `${name} = ${textOf(value)}`, at }];
      }),
    ]),
  ];
}
