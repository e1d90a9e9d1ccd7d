import { itemsOf, pairsOf, valueAt } from '../../files/documents/value.js';
import { deadHooks } from '../common/audit/hooks.js';
import {
  ignoredKeys,
  ignoredOffSwitches,
  ignoredToolLists,
  serverEntries,
  type ServerEntry,
} from '../common/audit/keys.js';
import { deadRule, type Audit, type Flaw } from '../common/audit/model.js';
import { starredTools } from '../common/rules/tool-lists.js';
import type { HarnessFiles } from '../config-file.js';
import { overrides } from './audit-overrides.js';
import { switches } from './audit-switches.js';
import { CONFIG, HOOKS } from './files.js';
import { prefixRules, type PrefixRule } from './prefix-rules.js';
import { unselectedProfiles } from './profiles.js';
import { patternFault, spellPattern } from './rule-faults.js';
import { servers } from './servers.js';

const READS_AS_BAN = /^(?:never|do not|don't|forbid|block|deny|prevent|disallow)/i;
const MOVE_RULES = 'Move it directly into `.codex/rules/`, with a name that ends in `.rules`.';

const HOOK_NAMES = {
  event: 'PreToolUse',
  tools: new Map([
    ['bash', 'Bash'],
    ['shell', 'Bash'],
  ]),
};

export const audit: Audit = {
  deadRules(context) {
    const { files } = context;
    const entries = serverEntries(files, servers.tables(files));
    return [
      ...prefixRules(files).flatMap(deadPrefixRule),
      ...linkedRuleFiles(files),
      ...starredTools(entries, 'disabled_tools'),
      ...entries.flatMap(starredPrompts),
      ...ignoredToolLists(entries, ['excludeTools', 'disabledTools'], 'Write `disabled_tools`.'),
      ...ignoredOffSwitches(entries.filter(isEnabled), ['disabled'], 'Write `enabled = false`.'),
      ...unselectedProfiles(CONFIG, context),
      ...[CONFIG, HOOKS].flatMap((file) => deadHooks(file, files.value(file), HOOK_NAMES)),
      ...ignoredKeys(
        CONFIG,
        files.value(CONFIG),
        [['rules']],
        'Write each rule as a `prefix_rule(…)` in `.codex/rules/`.',
      ),
    ];
  },

  overrides,
  switches,

  lostServers: ({ files }) => [
    ...ignoredKeys(
      CONFIG,
      files.value(CONFIG),
      [['mcpServers'], ['mcp', 'servers']],
      'Write `mcp_servers`.',
    ),
    ...serverEntries(files, servers.tables(files)).filter(isEnabled).flatMap(refusedServer),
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
  const { connection } = servers.read(entry);
  if (!connection) return [];
  const transport = valueAt(entry, ['type']) === 'sse' ? 'sse' : connection.transport;
  const refusal = servers.refusal?.(server, { ...connection, transport });
  if (!refusal) return [];
  const message = `\`${server}\` cannot be taken as it is written. ${refusal.reason}`;
  return [{ at: { file, path }, server, message, repair: refusal.repair }];
}

function deadPrefixRule({ words, decision, justification, at }: PrefixRule): Flaw[] {
  if (decision !== 'allow') return deadRule(spellPattern(words), at, patternFault(words));
  if (!READS_AS_BAN.test(justification ?? '')) return [];
  return deadRule(spellPattern(words), at, {
    why: 'its justification is that of a ban, and it allows the command, as any rule does by default',
    repair: 'Write `decision = "forbidden"`.',
  });
}

function linkedRuleFiles(files: HarnessFiles): Flaw[] {
  return files.all
    .filter(
      ({ spec, linked, document }) =>
        spec.format === 'starlark' && linked && itemsOf(document?.value).length > 0,
    )
    .map(({ path }) => ({
      at: { file: path },
      message: `None of these rules applies, because ${path} is a link, and such a file is passed over.`,
      repair: 'Replace the link with the file itself.',
    }));
}

function starredPrompts({ server, entry, file, path }: ServerEntry): Flaw[] {
  return pairsOf(valueAt(entry, ['tools']))
    .filter(([tool, set]) => tool.includes('*') && valueAt(set, ['approval_mode']) === 'prompt')
    .flatMap(([tool]) =>
      deadRule(
        `${server}.tools.${tool}`,
        { file, path: [...path, 'tools', tool] },
        {
          why: 'a `*` is literal',
          repair: 'Name each tool, or set `default_tools_approval_mode = "prompt"`.',
        },
      ),
    );
}
