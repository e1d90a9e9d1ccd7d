import {
  commandCalls,
  fetchCalls,
  pathCalls,
  permitsOf,
  prefixCalls,
  toolCalls,
  underscoredMcpCalls,
} from '../common/access/calls.js';
import { hookLaunches, hookLaunchesIn } from '../common/access/launches.js';
import { RULES, type AccessDialect, type Calls } from '../common/access/model.js';
import { frontmatterPermits, markdownRoles } from '../common/access/roles.js';
import { serverLayers, startedServers } from '../common/access/servers.js';
import { eachLimits, foundIn, layersOf } from '../common/access/settings.js';
import { nativeHooks } from '../common/hooks/reading.js';
import { toolAndContent } from '../common/rules/native-subject.js';
import { nativeRules } from '../common/rules/reading.js';
import { CONFIG, LOCAL_CONFIG } from './files.js';
import { modernise } from './servers.js';

const PERSONAL = [LOCAL_CONFIG, '.devin/mcp_config.local.json'];

const SERVER_FIELDS = [eachLimits('disabledTools', 'medium', (tool) => `offer the tool ${tool}`)];

export const access: AccessDialect = {
  powers(context) {
    const { files } = context;
    const personal = layersOf(files, PERSONAL).flatMap((layer) => foundIn(layer, 'mcpServers.*'));
    const entries = [...serverLayers(context), ...personal].map((entry) => ({
      ...entry,
      value: modernise(entry.value),
    }));
    return {
      permits: {
        [RULES]: nativeRules(context).flatMap((rule) => permitsOf(rule, callsOf(rule.spelling))),
      },
      launches: [
        ...hookLaunches(nativeHooks(files)),
        ...layersOf(files, [CONFIG, LOCAL_CONFIG]).flatMap((layer) => hookLaunchesIn(layer, true)),
      ],
      servers: startedServers(context, SERVER_FIELDS, entries),
    };
  },

  roles: (context) =>
    markdownRoles(context, 'skill', '{.devin,.windsurf}/skills/*/SKILL.md', (frontmatter) => ({
      permits: { [RULES]: frontmatterPermits(frontmatter, 'allowed-tools', 'allow', callsOf) },
    })),

  borrowedHooks: /^\.claude\/settings/,

  automation: {
    programs: 'devin',
    idle: 'auth mcp update version',
    unprompted: /--permission-mode[\s="']+(?:dangerous|bypass|yolo)/,
  },
};

function callsOf(rule: string): Calls[] {
  const { tool, content } = toolAndContent(rule);
  const name = tool.toLowerCase();
  if (name === 'exec') return [content === undefined ? commandCalls() : prefixCalls(content)];
  if (name === 'read') return [pathCalls('read', content)];
  if (name === 'write' || name === 'edit') return [pathCalls('edit', content)];
  if (name === 'fetch') return [fetchCalls(content)];
  return [underscoredMcpCalls(tool) ?? toolCalls(tool, content)];
}
