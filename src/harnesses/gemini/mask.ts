import { portableCommand } from '../common/guard-lines.js';
import { gateEntry, HOOK_TIMEOUT } from '../common/guard.js';
import { WITHHOLD, type MaskWiring } from '../common/protections.js';
import { SETTINGS } from './files.js';

export const mask: MaskWiring = {
  file: SETTINGS,

  register({ mode, toRoot }) {
    const line = { harness: 'gemini mask', toRoot, mode, onFailure: WITHHOLD };
    const command = portableCommand(line, ['GEMINI_PROJECT_DIR']);
    const hook = { name: 'checkrein-mask', type: 'command', command, timeout: HOOK_TIMEOUT * 1000 };
    return [gateEntry(SETTINGS, 'AfterTool', '.*', hook)];
  },

  caveats: [
    'A masked result reaches the model as a blocked one, with a note that the call ran.',
    'Under `--acp`, as editors start Gemini CLI, hooks have no effect.',
  ],
};
