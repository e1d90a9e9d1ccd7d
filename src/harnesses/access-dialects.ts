import type { HarnessId } from '../model/harness-ids.js';
import { access as claude } from './claude/access.js';
import { access as codex } from './codex/access.js';
import type { AccessDialect } from './common/access/model.js';
import { access as copilot } from './copilot/access.js';
import { access as cursor } from './cursor/access.js';
import { access as devin } from './devin/access.js';
import { access as gemini } from './gemini/access.js';
import { access as openAgents } from './open-agents/access.js';
import { access as opencode } from './opencode/access.js';
import { access as vscode } from './vscode/access.js';
import { access as zed } from './zed/access.js';

/** Apart from the registry, so that a check with no base never loads them. */
export const ACCESS: Readonly<Record<HarnessId, AccessDialect>> = {
  claude,
  codex,
  cursor,
  opencode,
  gemini,
  copilot,
  vscode,
  zed,
  devin,
  'open-agents': openAgents,
};
