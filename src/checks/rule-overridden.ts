import { groupBy } from '../lib/collections/group-by.js';
import { someOf } from '../lib/text/wording.js';
import { placeKey } from '../files/documents/place.js';
import type { Override } from '../harnesses/common/audit/model.js';
import { supported } from '../harnesses/common/unsupported.js';
import type { Project } from '../plan/project/model.js';
import { audited, draftOf, type Audited } from './audit/context.js';
import { duplicateRuleKeys } from './audit/duplicate-keys.js';
import type { Check, Draft } from './check.js';

const MOVE_IT = {
  repair: "Run `checkrein sync`, which puts the policy's rule after it.",
  repairCommand: 'checkrein sync',
};

export const ruleOverridden: Check = {
  severity: 'error',
  summary: 'A rule is there, and another line defeats it.',
  help: `The finding points at the line that does it: a later or higher-ranked allow, an agent's own permissions, a \
config in a subfolder, a \`!\` rule, a key written twice, or a switch that stops the guard or a hook of the policy.

A narrower allow under a hand-written rule, such as \`.env.example\` under \`.env.*\`, is taken as meant. \
A rule of the policy has no exceptions, so there any overlap counts.

Remove or narrow the line. \`sync\` moves or repeats its own rules where that is enough, and never edits yours.`,

  run: (project) => [
    ...audited(project).flatMap((setup) => [
      ...overriddenRules(project, setup),
      ...duplicateRuleKeys(setup).map((flaw) => draftOf(setup, flaw)),
      ...stoppedGuard(project, setup),
    ]),
    ...stoppedHooks(project),
  ],
};

/** One finding for each rule of the policy, and one for each line that defeats hand-written ones. */
function overriddenRules(project: Project, setup: Audited): Draft[] {
  const overrides = setup.overrides();
  if (overrides.length === 0) return [];

  const draft = ({ at, cause, reason, repair, since }: Override, what: string): Draft =>
    draftOf(setup, { at, message: `${cause} defeats ${what}. ${reason}`, repair, since });

  const pending = new Set(
    project.plan.drift
      .filter(({ harness }) => harness === setup.harness.id)
      .map(({ name }) => name),
  );
  const ofPolicy = new Map<string, Draft>();
  const handWritten: Override[] = [];
  for (const override of overrides) {
    const rules = setup.policyRulesAt(override.defeated.at);
    if (rules.length === 0 && !override.deliberate) handWritten.push(override);
    for (const { name, origin } of rules) {
      const found = { ...draft(override, `the rule \`${name}\``), rule: name, source: origin };
      ofPolicy.set(
        placeKey(override.at) + name,
        override.mendable && pending.has(name) ? { ...found, ...MOVE_IT } : found,
      );
    }
  }

  const byCause = [...groupBy(handWritten, ({ at }) => placeKey(at)).values()];
  return [
    ...ofPolicy.values(),
    ...byCause.map((group) =>
      draft(group[0], someOf(group.map(({ defeated }) => defeated.spelling))),
    ),
  ];
}

/** A preset has one finding, under its own name, for all of its rules. */
function stoppedGuard({ compiled }: Project, setup: Audited): Draft[] {
  const flaws = setup.switches().filter(({ stopsGuard }) => stopsGuard);
  if (flaws.length === 0) return [];
  const guarded = compiled.coverage.filter(
    (row) => row.guarded && row.harness === setup.harness.id,
  );
  const origins = new Map(guarded.map(({ rule }) => [rule.preset ?? rule.name, rule.origin]));

  return flaws.flatMap((flaw) =>
    [...origins].map(([rule, source]) => {
      const message = `${flaw.message} The guard therefore does not enforce \`${rule}\`.`;
      return { ...draftOf(setup, { ...flaw, message }), rule, source };
    }),
  );
}

/** The policy's hooks that a setting switches off. */
function stoppedHooks(project: Project): Draft[] {
  if (project.policy.hooks.length === 0) return [];

  return audited(project).flatMap((setup) => {
    const { harness, files } = setup;
    const general = setup
      .switches()
      .filter(({ stopsGuard, isSelective }) => stopsGuard && !isSelective);

    // A native hook can have several entries, and is still one finding for each switch.
    const drafts = new Map<string, Draft>();
    for (const { entry, purpose, folder, harness: id } of project.compiled.entries) {
      if (purpose.kind !== 'hook' || id !== harness.id || folder !== undefined) continue;
      const own = entry.shape === 'item' && supported(harness.hooks)?.disabledBy?.(entry, files);
      for (const flaw of own ? [...general, own] : general) {
        const message = `${flaw.message} The hook \`${purpose.name}\` therefore never runs.`;
        const draft = draftOf(setup, { ...flaw, message });
        drafts.set(placeKey(flaw.at) + purpose.name, {
          ...draft,
          hook: purpose.name,
          source: purpose.origin,
        });
      }
    }
    return [...drafts.values()];
  });
}
