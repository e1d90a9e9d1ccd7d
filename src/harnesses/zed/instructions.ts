import { hiddenBy } from '../common/instructions.js';

export const instructions = hiddenBy('Zed', [
  '.rules',
  '.cursorrules',
  '.windsurfrules',
  '.clinerules',
  '.github/copilot-instructions.md',
  'AGENT.md',
]);
