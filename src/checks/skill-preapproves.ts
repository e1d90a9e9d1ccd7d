import { preapprovals } from '../policy/skills/grants.js';
import { someOf } from '../lib/text/wording.js';
import type { Check } from './check.js';

export const skillPreapproves: Check = {
  severity: 'notice',
  summary: "A skill's `tools:` lets an agent skip prompts.",
  help: `In a \`tools:\` block, \`true\` and a list are pre-approvals, not limits: while the skill is in use, Claude Code runs those tools without asking. The same goes for \`allowed_tools\` and a hand-written \`allowed-tools\`. Only \`false\` and a native \`deny\` take a tool away, and the policy's deny and ask rules still win.

Keep the list as narrow as the skill allows. \`checkrein explain --skill ID\` shows what each agent makes of it.`,

  run: ({ policy }) =>
    preapprovals(policy).map(({ skill, harness, grants, at }) => ({
      harness: harness.id,
      at,
      message: `The skill \`${skill.name}\` lets ${harness.name} use ${someOf(grants.map(({ rule }) => rule))} without asking.`,
      repair:
        'Nothing, if that is intended. Otherwise narrow it in the skill, then run `checkrein sync`.',
    })),
};
