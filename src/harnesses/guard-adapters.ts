import type { GuardAdapter } from '../guard/adapter.js';
import { adapter as claude } from './claude/guard-adapter.js';
import { adapter as codex } from './codex/guard-adapter.js';
import { adapter as copilot } from './copilot/guard-adapter.js';
import { adapter as cursor } from './cursor/guard-adapter.js';
import { adapter as gemini } from './gemini/guard-adapter.js';
import { adapter as opencode } from './opencode/guard-adapter.js';
import { adapter as devin } from './devin/guard-adapter.js';
import { adapter as vscode } from './vscode/guard-adapter.js';

/** Apart from the registry, so that the vendored guard holds nothing else of a harness. */
export const GUARD_ADAPTERS: readonly GuardAdapter[] = [
  claude,
  codex,
  cursor,
  opencode,
  gemini,
  copilot,
  vscode,
  devin,
];
