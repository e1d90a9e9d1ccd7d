import {
  commandCalls,
  fetchCalls,
  ignorePermits,
  mcpCalls,
  pathCalls,
  permitsOf,
  prefixCalls,
  toolCalls,
} from '../common/access/calls.js';
import { hookLaunches } from '../common/access/launches.js';
import {
  EVERY,
  RULES,
  type AccessContext,
  type AccessDialect,
  type Calls,
  type Permit,
} from '../common/access/model.js';
import { markdownRoles } from '../common/access/roles.js';
import { startedServers, VARIABLES_FILE, WORKING_FOLDER } from '../common/access/servers.js';
import {
  eachGrants,
  eachLimits,
  folderRating,
  grantedBy,
  grantsIn,
  helpersIn,
  layersOf,
  limitedBy,
  listed,
  mode,
  type Layer,
} from '../common/access/settings.js';
import { nativeHooks } from '../common/hooks/reading.js';
import type { Permission } from '../common/rules/native-subject.js';
import { CLI_JSON, IGNORE_FILE, PERMISSIONS } from './files.js';
import { ruleset, shellParts } from './reading.js';

const HINTS = [
  eachGrants(
    'autoRun.allow_instructions',
    'medium',
    (hint) => `have its reviewing model approve calls by the hint ${hint}`,
  ),
  eachLimits(
    'autoRun.block_instructions',
    'medium',
    (hint) => `have its reviewing model do without the hint ${hint}`,
  ),
];

const SANDBOX = [
  mode('type', {
    workspace_readonly: [-1, 'medium', 'write files in the project from the sandbox'],
    insecure_none: [1, 'high', 'run commands outside the sandbox'],
  }),
  listed('additionalReadwritePaths', 1, folderRating('write to')),
  listed('additionalReadonlyPaths', 1, folderRating('read')),
  grantedBy('networkPolicy.default', 'allow', 'high', 'reach any host from the sandbox'),
  eachGrants('networkPolicy.allow', 'medium', (host) => `reach ${host} from the sandbox`),
  eachLimits('networkPolicy.deny', 'medium', (host) => `reach ${host} from the sandbox`),
];

const WORKTREE_SETUP = ['setup-worktree', 'setup-worktree-unix', 'setup-worktree-windows'];

export const access: AccessDialect = {
  powers(context) {
    const { files } = context;
    const permitsIn = (file: string): Permit[] =>
      ruleset(files)
        .filter(({ at }) => at.file === file)
        .flatMap((rule) => permitsOf(rule, callsOf(rule)));
    return {
      permits: {
        [RULES]: permitsIn(CLI_JSON),
        editor: permitsIn(PERMISSIONS),
        ignored: ignorePermits(files, IGNORE_FILE),
      },
      grants: [
        ...grantsIn(layersOf(files, [PERMISSIONS]), HINTS),
        ...grantsIn([layerOf(context, '.cursor/sandbox.json')], SANDBOX),
      ],
      launches: [
        ...hookLaunches(nativeHooks(files)),
        ...helpersIn([layerOf(context, '.cursor/environment.json')], ['install', 'start']),
        ...helpersIn([layerOf(context, '.cursor/worktrees.json')], WORKTREE_SETUP),
      ],
      servers: startedServers(context, [VARIABLES_FILE, WORKING_FOLDER]),
    };
  },

  roles: (context) =>
    markdownRoles(context, 'sub-agent', '.cursor/agents/*.md', (frontmatter) => ({
      grants: grantsIn([frontmatter], [limitedBy('readonly', true, 'medium', 'edit files')]),
    })),

  vitalFiles: [CLI_JSON],
  borrowedHooks: /^\.claude\/settings/,

  automation: {
    programs: 'cursor-agent',
    alias: { program: 'agent', variable: 'CURSOR_API_KEY' },
    idle: 'login logout status update mcp',
    unprompted: /--force\b|--yolo|(?<!\S)-f\b/,
    unsandboxed: /--sandbox[\s=]+disabled/,
  },
};

function layerOf({ read }: AccessContext, file: string): Layer {
  return { value: read(file, 'json'), at: { file, path: [] } };
}

/** A rule under any other name, such as `Bash`, is about no call. */
function callsOf({ tool, content }: Permission): Calls[] {
  if (tool === 'Read') return [pathCalls('read', content)];
  if (tool === 'Write') return [pathCalls('edit', content)];
  if (tool === 'WebFetch') return [fetchCalls(content)];
  if (tool === 'WebSearch') return [toolCalls(tool)];
  if (tool === 'Mcp') {
    const [server = EVERY, name] = content?.split(':') ?? [];
    return [mcpCalls(server, name)];
  }
  if (tool !== 'Shell') return [];
  const { program, args } = shellParts(content ?? EVERY) ?? {};
  return [args === undefined ? prefixCalls(content ?? EVERY) : commandCalls(`${program} ${args}`)];
}
