// Written by `npm run conformance`. Do not edit: a cell is here only because a run showed it.
import type { HarnessId } from '../model/harness-ids.js';

/** The version in which each harness was run. */
export const TESTED_VERSIONS: Partial<Record<HarnessId, string>> = {
  claude: '2.1.358',
  codex: '0.177.3',
  opencode: '1.19.5',
  gemini: '0.72.0',
  copilot: '1.0.102',
};

/**
 * For each cell, the harnesses in which it came out as the matrix says. A rule's cell is its effect
 * and shape, such as `deny mcp tool` or `guarded deny mcp tool`.
 */
export const TESTED_CELLS: Record<string, HarnessId[]> = {
  'deny command': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'deny exact command': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'deny read': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'deny home read': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'deny edit': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'deny home edit': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'deny mcp tool': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'deny mcp pattern': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'deny mcp server': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'ask command': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'ask exact command': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'ask read': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'ask home read': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'ask edit': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'ask home edit': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'ask mcp tool': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'ask mcp pattern': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'ask mcp server': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded deny command': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded deny exact command': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded deny read': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded deny home read': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded deny edit': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded deny home edit': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded deny mcp tool': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded deny mcp pattern': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded deny mcp server': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded ask command': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded ask exact command': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded ask read': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded ask home read': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded ask edit': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded ask home edit': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded ask mcp tool': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded ask mcp pattern': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'guarded ask mcp server': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'skill listed': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'skill tools': ['claude'],
  'hook session_start': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'hook session_end': ['claude', 'codex', 'gemini', 'copilot'],
  'hook pre_tool_use': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'hook post_tool_use': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'hook stop': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'hook before_finish': ['claude', 'codex', 'opencode', 'gemini', 'copilot'],
  'hook after_save': ['opencode'],
};
