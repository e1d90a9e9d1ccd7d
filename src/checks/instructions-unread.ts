import { AGENTS_MD, textOf } from '../harnesses/common/instructions.js';
import type { Check } from './check.js';

export const instructionsUnread: Check = {
  severity: 'notice',
  summary: 'A listed agent will not read `AGENTS.md`.',
  help: `Claude Code reads it only while there is no \`CLAUDE.md\`, or when that file imports it with \`@AGENTS.md\`. Gemini CLI reads it only when \`context.fileName\` names it, or \`GEMINI.md\` imports it. In Codex an \`AGENTS.override.md\` takes its place, and in Zed any of several older rule files.

A link to \`AGENTS.md\`, or a file that holds all of its text, counts as reading it. checkrein never edits these files.`,

  run({ workspace, mode, setups }) {
    if (mode !== 'policy' || textOf(workspace, AGENTS_MD) === '') return [];

    return setups.flatMap(({ active, harness, files }) => {
      const fault = active ? harness.instructions(workspace, files) : undefined;
      return fault ? [{ ...fault, harness: harness.id }] : [];
    });
  },
};
