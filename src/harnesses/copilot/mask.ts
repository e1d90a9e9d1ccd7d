import { githubHook, wholeHookFile } from '../common/github-hooks.js';
import { WITHHELD, type MaskWiring } from '../common/protections.js';

const FILE = '.github/hooks/checkrein-mask.json';

export const mask: MaskWiring = {
  file: FILE,

  register({ mode }) {
    // It keeps the result when a hook fails, whatever the exit code, so the shell has to answer.
    const answer = { modifiedResult: { resultType: 'success', textResultForLlm: WITHHELD } };
    return [wholeHookFile(FILE, 'postToolUse', githubHook('copilot mask', mode, answer))];
  },

  caveats: [
    'Copilot CLI runs hooks only in a trusted folder.',
    "It lets no hook change an MCP tool's error, or the output that it fetches by itself when a background command ends.",
  ],
};
