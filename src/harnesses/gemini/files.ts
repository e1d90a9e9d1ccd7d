import { canonical, isTable } from '../../files/documents/value.js';
import { groupedHooks } from '../common/hooks/identity.js';
import { fixedAuxiliaries, type ConfigFile } from '../config-file.js';
import { validatePolicy, validateSettings } from './validate.js';

export const SETTINGS = '.gemini/settings.json';
export const IGNORE_FILE = '.geminiignore';
export const POLICIES = '.gemini/policies';
export const USER_POLICIES = '~/.gemini/policies';
export const OUR_POLICY = `${POLICIES}/checkrein.toml`;

const MATCHING_FIELDS = ['toolName', 'mcpName', 'commandPrefix', 'commandRegex', 'argsPattern'];

export const SHELL_TOOL = 'run_shell_command';

const policyFile = {
  format: 'toml',
  rejects: ['bom', 'toml-1.1'],
  consequence: 'drops the whole file',
  validate: validatePolicy,
} satisfies Partial<ConfigFile>;

export const files: ConfigFile[] = [
  {
    path: SETTINGS,
    ...groupedHooks({
      gate: { event: 'BeforeTool', misnomers: ['Bash', 'Read', 'Write', 'Edit'] },
    }),
    format: 'json',
    rejects: ['bom', 'trailing-comma', 'empty'],
    consequence: 'does not start',
    validate: validateSettings,
    auxiliaries: fixedAuxiliaries(
      ['policyPaths'],
      (path) => path === OUR_POLICY || path === USER_POLICIES,
    ),
  },
  {
    ...policyFile,
    path: OUR_POLICY,
    header: '# Written by checkrein from checkrein.toml. Change a rule there, then sync.\n',
    identify: (rule) =>
      isTable(rule) ? canonical(MATCHING_FIELDS.map((field) => rule[field] ?? null)) : undefined,
  },
  { ...policyFile, path: `${POLICIES}/*.toml` },
  { path: IGNORE_FILE, format: 'lines', rejects: [], consequence: 'ignores it', borrowed: true },
];
