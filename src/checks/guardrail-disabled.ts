import { auditDrafts } from './audit/context.js';
import type { Check } from './check.js';

export const guardrailDisabled: Check = {
  severity: 'warning',
  summary: 'A project setting switches off prompts, hooks or the sandbox.',
  help: `A setting in the repository applies to everyone who opens it, whatever they chose for themselves. \
This finds those that approve every command, edit or server, that leave the sandbox, and that stop hooks.

Move the setting to the personal settings of those who want it, or record the decision in an \`[[accept]]\`. \
A switch that stops checkrein's own guard is also \`rule-overridden\`, for each rule that the guard enforces.`,

  run: (project) => auditDrafts(project, ({ switches }) => switches()),
};
