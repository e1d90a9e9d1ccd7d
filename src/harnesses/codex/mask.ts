import { WITHHOLD, type MaskWiring } from '../common/protections.js';
import { HOOKS } from './files.js';
import { guardEntry } from './guard-entry.js';

export const mask: MaskWiring = {
  file: HOOKS,

  register: (registration) => [guardEntry('PostToolUse', 'codex mask', WITHHOLD, registration)],

  caveats: [
    'Codex skips the hook until each user has trusted it.',
    "It runs no hook on an MCP tool's error, or on what a command prints while it is still running.",
    'It does not tell the hook the exit code, so a masked result lacks it.',
  ],
};
