import { hiddenBy } from '../common/instructions.js';

/** Even an empty override hides it. */
export const instructions = hiddenBy('Codex', ['AGENTS.override.md']);
