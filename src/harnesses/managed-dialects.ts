import type { HarnessId } from '../model/harness-ids.js';
import { managed as claude } from './claude/managed.js';
import { managed as codex } from './codex/managed.js';
import type { ManagedDialect } from './common/managed.js';
import { managed as gemini } from './gemini/managed.js';

/** Apart from the registry, so that only `export` loads them. */
export const MANAGED: Readonly<Partial<Record<HarnessId, ManagedDialect>>> = {
  claude,
  codex,
  gemini,
};
