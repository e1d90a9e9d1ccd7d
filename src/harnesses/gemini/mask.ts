import { gateEntry, HOOK_TIMEOUT, shellCommand } from '../common/guard.js';
import { WITHHOLD, type MaskWiring } from '../common/protections.js';
import { SETTINGS } from './files.js';

export const mask: MaskWiring = {
  file: SETTINGS,

  register({ mode, toRoot }) {
    const root = `\${GEMINI_PROJECT_DIR:-.}/${toRoot}`;
    const command = shellCommand({ harness: 'gemini mask', root, mode, onFailure: WITHHOLD });
    const hook = { name: 'checkrein-mask', type: 'command', command, timeout: HOOK_TIMEOUT * 1000 };
    return [gateEntry(SETTINGS, 'AfterTool', '.*', hook)];
  },

  caveats: [
    'A masked result reaches the model as a blocked one, with a note that the call ran.',
    'Under `--acp`, as editors start Gemini CLI, hooks have no effect.',
  ],
};
