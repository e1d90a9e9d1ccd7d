import { canonical, valueAt } from '../../files/documents/value.js';
import { groupedHooks } from '../common/hooks/identity.js';
import type { ConfigFile } from '../config-file.js';
import { validateRules } from './validate-rules.js';
import { validateConfig, validateHooks } from './validate.js';

export const CONFIG = '.codex/config.toml';
export const OUR_RULES = '.codex/rules/checkrein.rules';
export const HOOKS = '.codex/hooks.json';

const rulesFile = {
  format: 'starlark',
  rejects: ['bom', 'undefined-name'],
  consequence: 'drops the rules of every .rules file',
  validate: validateRules,
} satisfies Partial<ConfigFile>;

const hookFile = groupedHooks({ gate: { event: 'PreToolUse', misnomers: ['bash', 'shell'] } });

export const files: ConfigFile[] = [
  {
    path: CONFIG,
    format: 'toml',
    rejects: [],
    consequence: 'starts no session',
    validate: validateConfig,
    hooks: hookFile.hooks,
  },
  {
    ...rulesFile,
    path: OUR_RULES,
    header: '# Written by checkrein from checkrein.toml. Change a rule there, then sync.\n',
    identify: (call) => canonical(valueAt(call, ['arguments', 'pattern'])),
  },
  { ...rulesFile, path: '.codex/rules/*.rules' },
  {
    path: HOOKS,
    ...hookFile,
    // Codex remembers its trust of a hook by the hook's position.
    vacancy: { matcher: 'left empty by checkrein so that the hooks below stay trusted', hooks: [] },
    format: 'json',
    rejects: ['bom', 'comment', 'trailing-comma', 'empty'],
    consequence: 'drops the whole file',
    validate: validateHooks,
  },
];
