import { literalHead, prefixIndex } from '../../lib/collections/prefix-index.js';
import { once } from '../../lib/collections/remembered.js';
import { blanketAllow, ignoredKeys } from '../common/audit/keys.js';
import {
  deadRule,
  respelt,
  type Audit,
  type AuditContext,
  type Flaw,
  type RuleFault,
} from '../common/audit/model.js';
import { serverEntries } from '../common/servers/tables.js';
import { agentRules } from './agents.js';
import { deadPlugins, missingFiles } from './audit-files.js';
import { overrides } from './audit-overrides.js';
import { CONFIGS } from './files.js';
import { covers } from './patterns.js';
import { ruleFault } from './rule-faults.js';
import { bareTool, ruleset, spellRule, type PermissionRule } from './ruleset.js';
import { servers } from './servers.js';

export const audit: Audit = {
  deadRules(context) {
    const shared = ruleset(context.files);
    const ofAgents = agentRules(context.files).flatMap(({ rules }) =>
      deadPermissions(rules, context),
    );
    return [...deadPermissions(shared, context), ...ofAgents, ...deadPlugins(context)];
  },

  overrides,
  missingFiles,

  // OpenCode allows commands by default, so an allow-all is a switch only for users who chose not to.
  switches: ({ files }) =>
    ruleset(files)
      .filter(
        ({ tool, pattern, effect }) =>
          effect === 'allow' && pattern === '*' && ['*', 'bash'].includes(bareTool(tool)),
      )
      .map((rule) => ({ ...blanketAllow(rule), harmless: true })),

  lostServers: ({ files }) => [
    ...CONFIGS.flatMap((file) =>
      ignoredKeys(files, file, [['mcpServers']], 'Declare the servers under `mcp`.'),
    ),
    ...serverEntries(servers, files).flatMap(({ server, file, path }) =>
      ignoredKeys(files, file, [[...path, 'env']], 'Write `environment`.').map((flaw) => ({
        ...flaw,
        server,
      })),
    ),
  ],

  strays: [
    { path: '.opencode/config.json', holds: 'rules', repair: 'Rename it to `opencode.json`.' },
    {
      path: '.opencodeignore',
      holds: 'rules',
      repair: 'Deny each path under `permission.read` in opencode.json.',
    },
  ],
  ruleKeys: ['bash', 'read', 'edit'].map((tool) => ['permission', tool]),
  placeholders: /^\{(?:file:|env:\w+\}$)/,
};

function deadPermissions(rules: PermissionRule[], context: AuditContext): Flaw[] {
  const restrictions = rules.filter(({ effect }) => effect !== 'allow');
  const working = once(() =>
    prefixIndex(
      restrictions.filter((rule) => !ruleFault(rule)),
      ({ tool, pattern }) => `${bareTool(tool)} ${literalHead(pattern)}`,
    ),
  );
  const isHeld = ({ effect }: PermissionRule, tool: string, pattern: string): boolean =>
    working()
      .leading(`${tool} ${pattern}`)
      .some(
        (other) =>
          (other.effect === effect || other.effect === 'deny') && covers(other.pattern, pattern),
      );

  return restrictions.flatMap((rule) => {
    if (context.isCompiled(rule.at)) return [];
    const tool = bareTool(rule.tool);
    const fault = ruleFault(rule);
    if (fault) {
      // People write `write` beside `edit`, to be on the safe side.
      const isSpare = fault.repair === 'Write `edit`.' && isHeld(rule, 'edit', rule.pattern);
      const repair = 'Remove it: `edit` covers every tool that writes.';
      return deadRule(
        spellRule(rule),
        rule.at,
        isSpare ? { ...fault, repair, harmless: true } : fault,
      );
    }
    if (tool !== 'read' && tool !== 'edit') return [];
    const gap = pathGap(rule, context, (pattern) => isHeld(rule, tool, pattern));
    return deadRule(spellRule(rule), rule.at, gap);
  });
}

/** A path that matches, and not where its author takes it to. */
function pathGap(
  { pattern, at }: PermissionRule,
  { files, prefix, names }: AuditContext,
  isHeld: (pattern: string) => boolean,
): RuleFault | undefined {
  const spelt = String(at.path?.at(-1));
  if (spelt.startsWith('**/') && prefix === '' && !isHeld(pattern.slice(2))) {
    return {
      why: '`**/` needs a folder in front, so it misses the same path at the root',
      repair: `Add \`${spelt.slice(3)}\` beside it.`,
    };
  }
  if (
    prefix === '' &&
    !pattern.includes('*') &&
    names(pattern).length > 0 &&
    !isHeld(`${pattern}/*`)
  ) {
    return respelt("a folder's name does not cover its files", `${spelt}/*`);
  }
  const lacksPrefix = !pattern.startsWith(prefix) && !/^(?:\*|\.\.)/.test(pattern);
  if (lacksPrefix && files.exists(pattern.split('/')[0] ?? '')) {
    return respelt(
      "a path is matched from the git root, not from the config's folder",
      prefix + spelt,
    );
  }
  return undefined;
}
