import { pairsOf, valueAt } from '../../files/documents/value.js';
import { counted } from '../../lib/text/plural.js';
import {
  serverEntries,
  settingSwitches,
  type ServerEntry,
  type Setting,
} from '../common/audit/keys.js';
import type { AuditContext, Switch } from '../common/audit/model.js';
import { approvers } from './audit-overrides.js';
import { CONFIG } from './files.js';
import { prefixRules, type PrefixRule } from './prefix-rules.js';
import { servers } from './servers.js';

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

export function switches({ files }: AuditContext): Switch[] {
  return [
    ...settingSwitches(CONFIG, files.value(CONFIG), SETTINGS),
    ...serverEntries(files, servers.tables(files)).flatMap(approvedTools),
    ...prefixRules(files).flatMap(sandboxEscape),
    ...approvers(files).map(({ flaw }) => flaw),
  ];
}

function approvedTools({ server, entry, file, path }: ServerEntry): Switch[] {
  const repair = 'Remove it, and leave the choice to each user.';
  if (valueAt(entry, ['default_tools_approval_mode']) === 'approve') {
    const at = { file, path: [...path, 'default_tools_approval_mode'] };
    return [{ at, server, message: `Every tool of \`${server}\` runs without a prompt.`, repair }];
  }
  const tools = pairsOf(valueAt(entry, ['tools']))
    .filter(([, settings]) => valueAt(settings, ['approval_mode']) === 'approve')
    .map(([tool]) => tool);
  // Approving a tool by name is no more than an allow rule.
  return tools.slice(0, 1).map((first) => ({
    at: { file, path: [...path, 'tools', first, 'approval_mode'] },
    server,
    message: `No prompt comes before ${counted(tools.length, 'tool')} of \`${server}\`.`,
    repair,
    harmless: true,
  }));
}

function sandboxEscape({ words: [programs = [], ...rest], decision, at }: PrefixRule): Switch[] {
  const program = programs.find((name) => RUNS_ANYTHING.test(name));
  const takesAnyScript = rest.every((choices) => choices.some((word) => /^-(?:l?c|e)$/.test(word)));
  if (decision !== 'allow' || !program || !takesAnyScript) return [];
  return [
    {
      at,
      message: `An allowed command runs outside the sandbox, unasked, and \`${program}\` can run anything.`,
      repair: 'Allow only the scripts that the project needs.',
    },
  ];
}
