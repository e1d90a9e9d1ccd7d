import type { ToolName } from '../../model/subject.js';

/** Gemini CLI's name for each built-in tool that a rule can name. */
export const BUILT_IN_TOOLS: Record<ToolName, string> = {
  web_search: 'google_web_search',
  web_fetch: 'web_fetch',
  subagent: 'invoke_agent',
};
