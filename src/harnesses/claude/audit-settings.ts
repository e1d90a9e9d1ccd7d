import { oneOrMore, valueAt } from '../../files/documents/value.js';
import { deadRule, type AuditContext, type Flaw } from '../common/audit/model.js';
import type { Subagents } from '../common/audit/subagents.js';
import {
  literalReferences,
  voidSettings,
  type VoidSettings,
} from '../common/audit/void-settings.js';
import { rulesIn, toolAndContent } from '../common/rules/native-subject.js';
import { serverEntries } from '../common/servers/tables.js';
import type { HarnessFiles } from '../config-file.js';
import { MCP_JSON, SETTINGS } from './files.js';
import { toolNameFault } from './rule-faults.js';
import { servers } from './servers.js';

const IGNORED: VoidSettings[] = [
  {
    paths: [
      ['allowManagedHooksOnly'],
      ['allowManagedMcpServersOnly'],
      ['allowManagedPermissionRulesOnly'],
      ['blockedMarketplaces'],
      ['strictKnownMarketplaces'],
      ['strictPluginOnlyCustomization'],
      ['sandbox', 'network', 'allowManagedDomainsOnly'],
      ['sandbox', 'filesystem', 'allowManagedReadPathsOnly'],
    ],
    why: 'is ignored in a project, so it restricts nobody',
    repair: "Move it to the organisation's managed settings.",
  },
  {
    paths: [['sandbox', 'network', 'strictAllowlist']],
    why: 'is ignored in a project, so a host that is not listed can still be approved',
    repair: "Move it to each user's settings, or to the organisation's managed settings.",
  },
  {
    paths: [['disableBypassPermissionsMode'], ['defaultMode']],
    why: 'is not read at the top level, so each session keeps the mode that its user chooses',
    repair: 'Move it under `permissions`.',
  },
  {
    paths: ['allowedDomains', 'deniedDomains', 'denyRead', 'denyWrite'].map((key) => [
      'sandbox',
      key,
    ]),
    why: 'is not read there, so the sandbox has no such limit',
    repair: 'Move domains under `sandbox.network`, and paths under `sandbox.filesystem`.',
  },
];

const NEEDS_THE_SANDBOX: VoidSettings = {
  paths: [
    ['sandbox', 'network', 'deniedDomains'],
    ['sandbox', 'filesystem', 'denyRead'],
    ['sandbox', 'filesystem', 'denyWrite'],
    ['sandbox', 'failIfUnavailable'],
  ],
  why: 'needs `sandbox.enabled`, so it limits only those who switch the sandbox on themselves',
  repair: 'Add `"enabled": true` to `sandbox`.',
};

export const subagents: Subagents = {
  path: '.claude/agents/**/*.md',
  keys: {
    allowed: 'tools',
    denied: 'disallowedTools',
    permissions: 'disallowedTools',
    mode: 'permissionMode',
    readOnly: 'tools',
  },
};

export function deadSettings(context: AuditContext): Flaw[] {
  const { files } = context;
  const isSandboxed = valueAt(files.value(SETTINGS), ['sandbox', 'enabled']) === true;
  return [
    ...voidSettings(files, SETTINGS, isSandboxed ? IGNORED : [...IGNORED, NEEDS_THE_SANDBOX]),
    ...context.matching(subagents.path).flatMap((file) => misnamedTools(file, context)),
  ];
}

function misnamedTools(file: string, context: AuditContext): Flaw[] {
  if (!context.text(file)?.includes('disallowedTools')) return [];
  const path = ['disallowedTools'];
  return rulesIn(valueAt(context.read(file, 'frontmatter'), path)).flatMap((rule) => {
    const fault = toolNameFault(toolAndContent(rule));
    return deadRule(rule, { file, path }, fault && { ...fault, since: '1.1.0' });
  });
}

export function unfilled({ files }: AuditContext): Flaw[] {
  return [
    ...literalReferences(
      files,
      SETTINGS,
      ['env'],
      () => 'Write the value itself, or set it in the shell that starts the agent.',
    ),
    ...unsetFolders(files),
  ];
}

/** Hooks get `CLAUDE_PROJECT_DIR`, and the expansion in this file does not. */
function unsetFolders(files: HarnessFiles): Flaw[] {
  // In a plugin's own repository the file is the plugin's too.
  const names = [
    'CLAUDE_PROJECT_DIR',
    ...(files.exists('.claude-plugin') ? [] : ['CLAUDE_PLUGIN_ROOT']),
  ];
  return serverEntries(servers, files).flatMap(({ server, entry, path }) => {
    const words = ['command', 'args'].flatMap((key) => oneOrMore(valueAt(entry, [key])));
    const name = names.find((one) => words.some((word) => word.startsWith(`\${${one}}`)));
    if (name === undefined) return [];
    return {
      at: { file: MCP_JSON, path },
      server,
      message: `Nothing fills in \`\${${name}}\` in ${MCP_JSON}, so the path of \`${server}\` leads nowhere.`,
      repair: `Write \`\${${name}:-.}\`.`,
    };
  });
}
