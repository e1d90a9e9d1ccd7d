import { githubGuard } from '../common/github-hooks.js';
import { SEES_ALL, type GuardWiring } from '../common/guard.js';
import { GITHUB_GUARD_HOOKS } from '../common/shared-files.js';
import { unsupported } from '../common/unsupported.js';
import { SETTINGS } from './files.js';
import { adapter } from './guard-adapter.js';

export const guard: GuardWiring = {
  adapter,
  mask: unsupported("No hook of VS Code is documented to replace a tool's output."),
  file: GITHUB_GUARD_HOOKS,
  protects: [SETTINGS],
  register: githubGuard,
  sees: {
    ...SEES_ALL,
    web_search: unsupported('It has no tool of its own that searches the web.'),
  },
  asks: true,
  caveats: ({ subject }) => [
    'Hooks are a preview, which an organisation can switch off.',
    subject.kind === 'mcp' &&
      'A server that reports another name than the one in the rule may get past it.',
  ],
  windows: 'Untested. A PowerShell form is registered as `powershell`.',
};
