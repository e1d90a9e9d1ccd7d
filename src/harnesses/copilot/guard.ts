import { githubGuard } from '../common/github-hooks.js';
import { SEES_ALL, type GuardWiring } from '../common/guard.js';
import { GITHUB_GUARD_HOOKS } from '../common/shared-files.js';
import { SETTINGS_FILES, whyHooksAreUnread } from './files.js';
import { adapter } from './guard-adapter.js';
import { mask } from './mask.js';
import { TRUST_STEP } from './hooks.js';

export const guard: GuardWiring = {
  adapter,
  mask,
  file: GITHUB_GUARD_HOOKS,
  protects: SETTINGS_FILES,
  register: githubGuard,
  unreachable: whyHooksAreUnread,
  sees: SEES_ALL,
  asks: true,
  caveats: ({ effect }) => [
    'Copilot CLI runs hooks only in a trusted folder.',
    effect === 'ask' && "Copilot's cloud agent treats an ask as a deny.",
  ],
  windows: 'Untested. A PowerShell form is registered as `powershell`.',
  step: TRUST_STEP,
};
