import {
  commandCalls,
  fetchCalls,
  mcpPermits,
  pathCalls,
  prefixCalls,
} from '../common/access/calls.js';
import { hookLaunches, hookLaunchesIn } from '../common/access/launches.js';
import { RULES, type AccessDialect, type Calls } from '../common/access/model.js';
import { frontmatterPermits, markdownRoles, rulesAfter } from '../common/access/roles.js';
import { startedServers, WORKING_FOLDER } from '../common/access/servers.js';
import {
  eachLimits,
  foundIn,
  grantsIn,
  hooksOff,
  layersOf,
  onlyThese,
  PLUGIN_SETTINGS,
  type Layer,
} from '../common/access/settings.js';
import { hooksIn, nativeHooks, type ListedHook } from '../common/hooks/reading.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { nativeRules } from '../common/rules/reading.js';
import { valueAt } from '../../files/documents/value.js';
import { SETTINGS_FILES } from './files.js';

const SETTINGS = [
  ...PLUGIN_SETTINGS,
  hooksOff('disableAllHooks', true),
  eachLimits('deniedUrls', 'medium', (url) => `fetch ${url}`),
  eachLimits('disabledSkills', 'low', (skill) => `use the skill ${skill}`),
];

const SERVER_FIELDS = [WORKING_FOLDER, onlyThese('tools', 'tools')];

/**
 * It takes both layouts and both spellings of an event, and knows its shell as `bash` too. So it runs
 * hooks in Claude Code's settings that Claude Code itself does not.
 */
function hooksOfSettings({ value, at }: Layer): ListedHook[] {
  const gate = { event: 'PreToolUse', alias: 'preToolUse' };
  return [false, true].flatMap((grouped) =>
    hooksIn(at.file, value, { path: ['hooks'], grouped, gate }),
  );
}

export const access: AccessDialect = {
  powers(context) {
    const { files } = context;
    const layers = layersOf(files, SETTINGS_FILES);
    // In a file of hooks, the switch stops that file alone.
    const hooks = nativeHooks(files).filter(
      ({ at }) => valueAt(files.value(at.file), ['disableAllHooks']) !== true,
    );
    return {
      permits: { [RULES]: mcpPermits(nativeRules(context)) },
      grants: grantsIn(layers, SETTINGS),
      launches: hookLaunches([...hooks, ...layers.flatMap(hooksOfSettings)]),
      servers: startedServers(context, SERVER_FIELDS),
    };
  },

  roles: (context) => [
    ...markdownRoles(context, 'skill', '{.github,.agents}/skills/*/SKILL.md', (frontmatter) => ({
      permits: { [RULES]: frontmatterPermits(frontmatter, 'allowed-tools', 'allow', callsOf) },
    })),
    ...markdownRoles(context, 'sub-agent', '.github/agents/*.md', (frontmatter) => ({
      grants: grantsIn([frontmatter], [onlyThese('tools', 'tools')]),
      launches: hookLaunchesIn(frontmatter, false),
      servers: startedServers(context, SERVER_FIELDS, foundIn(frontmatter, 'mcp-servers.*')),
    })),
  ],

  automation: {
    programs: 'copilot @github/copilot',
    // The rest belong to the AWS tool of the same name.
    idle: 'login help update version plugin mcp app env svc job task deploy pipeline init',
    unprompted: /--allow-all(?:-tools)?(?![\w-])|--yolo|^COPILOT_ALLOW_ALL=(?:true|1)/m,
    approved: (settings) => rulesAfter(/--allow-tool/, settings).flatMap(callsOf),
  },
};

function callsOf(rule: string): Calls[] {
  const { tool, content } = toolAndContent(rule);
  const name = tool.toLowerCase();
  if (name === '*') return [{ kind: 'any', pattern: name }];
  if (name === 'shell' || name === 'bash') {
    return [
      content === undefined || content.includes(' ') ? commandCalls(content) : prefixCalls(content),
    ];
  }
  if (name === 'write' || name === 'edit') return [pathCalls('edit', content ?? '**')];
  return name === 'url' ? [fetchCalls(content)] : [];
}
