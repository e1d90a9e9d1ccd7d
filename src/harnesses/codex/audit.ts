import { groupBy } from '../../lib/collections/group-by.js';
import { counted } from '../../lib/text/plural.js';
import { itemsOf, valueAt } from '../../files/documents/value.js';
import { approvingHooks } from '../common/audit/hooks.js';
import {
  ignoredKeys,
  ignoredOffSwitches,
  ignoredToolLists,
  settingSwitches,
  type Setting,
} from '../common/audit/keys.js';
import {
  deadAmong,
  deadRule,
  strayHooks,
  type Audit,
  type AuditContext,
  type Flaw,
  type Switch,
} from '../common/audit/model.js';
import type { NativeRule } from '../common/rules/reading.js';
import { readingOf } from '../common/servers/fields.js';
import { serverEntries, type ServerEntry } from '../common/servers/tables.js';
import type { HarnessFiles } from '../config-file.js';
import { overrides } from './audit-overrides.js';
import { deadSettings, unfilled } from './audit-settings.js';
import { CONFIG, HOOKS } from './files.js';
import { unselectedProfiles } from './profiles.js';
import { isServerDefault, prefixRules, toolRules, type PrefixRule } from './reading.js';
import { servers } from './servers.js';

const MOVE_RULES = 'Move it directly into `.codex/rules/`, with a name that ends in `.rules`.';

export const audit: Audit = {
  deadRules(context) {
    const { files } = context;
    const tools = groupBy(toolRules(files), ({ effect }) => effect);
    const entries = serverEntries(servers, files);
    return [
      ...deadAmong(prefixRules(files), context),
      ...linkedRuleFiles(files),
      ...deadAmong(tools.get('deny') ?? [], context),
      ...(tools.get('ask') ?? []).flatMap(starredPrompt),
      ...ignoredToolLists(entries, ['excludeTools', 'disabledTools'], 'Write `disabled_tools`.'),
      ...ignoredOffSwitches(entries.filter(isEnabled), ['disabled'], 'Write `enabled = false`.'),
      ...unselectedProfiles(CONFIG, context),
      ...deadSettings(context),
      ...ignoredKeys(
        files,
        CONFIG,
        [['rules']],
        'Write each rule as a `prefix_rule(…)` in `.codex/rules/`.',
      ),
    ];
  },

  overrides,
  switches,
  unfilled,
  atAnyDepth: (glob) => `**/${glob}`,

  lostServers: ({ files }) => [
    ...ignoredKeys(files, CONFIG, [['mcpServers'], ['mcp', 'servers']], 'Write `mcp_servers`.'),
    ...serverEntries(servers, files).filter(isEnabled).flatMap(refusedServer),
  ],

  passVariable(field, variable) {
    if (field === `env.${variable}`) return `Write \`env_vars = ["${variable}"]\` instead.`;
    if (!field.startsWith('headers.')) return undefined;
    const header = field.slice('headers.'.length);
    return header.toLowerCase() === 'authorization'
      ? `Write \`bearer_token_env_var = "${variable}"\` instead.`
      : `Write \`env_http_headers = { "${header}" = "${variable}" }\` instead.`;
  },

  strays: [
    strayHooks('.codex/{hook.json,hooks.toml,hooks.yaml,hooks.yml}', HOOKS),
    strayHooks('.codex/hooks/hooks.json', HOOKS),
    ...[
      '.codex/*.rules',
      '.codex/rules/*/**/*.rules',
      '.codex/rules/*.star',
      '.agents/rules/*.rules',
    ].map((path) => ({ path, holds: 'rules' as const, repair: MOVE_RULES })),
    {
      path: '.codexignore',
      holds: 'rules',
      repair: `Deny the paths in a permission profile in ${CONFIG}, or with checkrein's guard.`,
    },
    {
      path: '.codex/mcp.json',
      holds: 'servers',
      repair: `Declare the servers under \`[mcp_servers]\` in ${CONFIG}.`,
    },
  ],
};

function isEnabled({ entry }: ServerEntry): boolean {
  return valueAt(entry, ['enabled']) !== false;
}

/** A name that Codex does not take, or a `type` that it passes over to try HTTP instead. */
function refusedServer({ server, entry, file, path }: ServerEntry): Flaw[] {
  const { connection } = readingOf(servers, entry);
  if (!connection) return [];
  const transport = valueAt(entry, ['type']) === 'sse' ? 'sse' : connection.transport;
  const refusal = servers.refusal?.(server, { ...connection, transport });
  if (!refusal) return [];
  const message = `\`${server}\` cannot be taken as it is written. ${refusal.reason}`;
  return [{ at: { file, path }, server, message, repair: refusal.repair }];
}

function linkedRuleFiles(files: HarnessFiles): Flaw[] {
  return files.all
    .filter(
      ({ spec, linked, document }) =>
        spec.format === 'starlark' && linked && itemsOf(document?.value).length > 0,
    )
    .map(({ path }) => ({
      at: { file: path },
      message: `None of these rules applies, because ${path} is a link, which Codex skips.`,
      repair: 'Replace the link with the file itself.',
    }));
}

/** A message names such a rule by the tool's key, which holds the star. */
function starredPrompt({ at, sense }: NativeRule): Flaw[] {
  const path = at.path?.slice(0, -1) ?? [];
  return deadRule(path.slice(1).join('.'), { ...at, path }, sense().fault);
}

const NO_SANDBOX = 'runs every command outside the sandbox';
const HOOKS_OFF = {
  when: [false],
  does: 'stops every hook',
  repair: 'Remove it.',
  stopsGuard: true,
};

const SETTINGS: Setting[] = [
  { path: ['sandbox_mode'], when: ['danger-full-access'], does: NO_SANDBOX },
  { path: ['default_permissions'], when: [':danger-full-access'], does: NO_SANDBOX },
  { path: ['approval_policy'], when: ['never'], does: 'switches off every prompt' },
  {
    path: ['approvals_reviewer'],
    when: ['auto_review', 'guardian_subagent'],
    does: 'has a model answer prompts in place of the user',
  },
  { ...HOOKS_OFF, path: ['features', 'hooks'] },
  { ...HOOKS_OFF, path: ['features', 'codex_hooks'] },
];

const RUNS_ANYTHING = /^(?:(?:ba|z)?sh|pwsh|python3?|node|env|sudo)$/;

function switches({ files, hooks }: AuditContext): Switch[] {
  const approvals = toolRules(files).filter(({ effect }) => effect === 'allow');
  return [
    ...settingSwitches(CONFIG, files.value(CONFIG), SETTINGS),
    ...[...groupBy(approvals, ({ server }) => server).values()].map(approvedTools),
    ...prefixRules(files).flatMap(sandboxEscape),
    ...approvingHooks(hooks).map(({ flaw }) => flaw),
  ];
}

/** The approvals of one server, in which its default comes first. */
function approvedTools(approvals: [NativeRule, ...NativeRule[]]): Switch {
  const [first] = approvals;
  const { at, server } = first;
  const repair = 'Remove it, and leave the choice to each user.';
  if (isServerDefault(first)) {
    return { at, server, message: `Every tool of \`${server}\` runs without a prompt.`, repair };
  }
  // Approving a tool by name is no more than an allow rule.
  const message = `No prompt comes before ${counted(approvals.length, 'tool')} of \`${server}\`.`;
  return { at, server, message, repair, harmless: true };
}

function sandboxEscape({ words, effect, at }: PrefixRule): Switch[] {
  if (effect !== 'allow') return [];
  const [programs = [], ...rest] = words;
  const program = programs.find((name) => RUNS_ANYTHING.test(name));
  const takesAnyScript = rest.every((choices) => choices.some((word) => /^-(?:l?c|e)$/.test(word)));
  if (!program || !takesAnyScript) return [];
  return [
    {
      at,
      message: `An allowed command runs outside the sandbox, unasked, and \`${program}\` can run anything.`,
      repair: 'Allow only the scripts that the project needs.',
    },
  ];
}
