import type { ToolName } from '../../model/subject.js';

/** The setting that takes each built-in tool away. Codex has no tool that only fetches. */
export const TOOL_SWITCHES: Partial<Record<ToolName, { path: string[]; value: string | boolean }>> =
  {
    web_search: { path: ['web_search'], value: 'disabled' },
    subagent: { path: ['features', 'multi_agent'], value: false },
  };
