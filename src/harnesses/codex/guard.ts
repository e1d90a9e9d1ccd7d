import { FIRST_DID_NOT_RUN } from '../common/guard-lines.js';
import { SEES_ALL, type GuardWiring } from '../common/guard.js';
import { unsupported } from '../common/unsupported.js';
import { CONFIG, HOOKS, OUR_RULES } from './files.js';
import { adapter } from './guard-adapter.js';
import { guardEntry } from './guard-entry.js';
import { mask } from './mask.js';
import { TRUST_STEP } from './hooks.js';

export const guard: GuardWiring = {
  adapter,
  mask,
  file: HOOKS,
  protects: [CONFIG, OUR_RULES],

  register: (registration) => [
    guardEntry('PreToolUse', 'codex', { refusal: FIRST_DID_NOT_RUN }, registration),
  ],

  sees: {
    ...SEES_ALL,
    web_search: unsupported("Its web search runs on OpenAI's servers, where no hook runs."),
    web_fetch: unsupported(
      "It opens pages as part of a web search, on OpenAI's servers, where no hook runs.",
    ),
  },
  asks: false,
  seesBypass: true,
  caveats: ({ effect, subject }, hasNative) => [
    'Codex skips the hook until each user has trusted it.',
    ['command', 'read', 'edit', 'fetch'].includes(subject.kind) &&
      'It does not see text typed into a running shell.',
    subject.kind === 'fetch' && 'A page that its web search opens gets past it.',
    hasNative &&
      effect === 'deny' &&
      subject.kind === 'mcp' &&
      "The project's list of tools replaces the same list in the user's own config.",
  ],
  windows: 'Untested. A PowerShell form is registered as `commandWindows`.',
  step: TRUST_STEP,
};
