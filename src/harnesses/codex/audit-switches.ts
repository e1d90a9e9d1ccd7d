import { groupBy } from '../../lib/collections/group-by.js';
import { counted } from '../../lib/text/plural.js';
import { approvingHooks } from '../common/audit/hooks.js';
import { settingSwitches, type Setting } from '../common/audit/keys.js';
import type { AuditContext, Switch } from '../common/audit/model.js';
import type { NativeRule } from '../common/rules/reading.js';
import { CONFIG } from './files.js';
import { isServerDefault, prefixRules, toolRules, type PrefixRule } from './reading.js';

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

export function switches({ files, hooks }: AuditContext): Switch[] {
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
