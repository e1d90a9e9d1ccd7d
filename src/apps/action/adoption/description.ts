import { agentNames, HARNESS } from '../../../harnesses/registry.js';
import { code } from '../../../lib/output/markdown-text.js';
import { listed } from '../../../lib/text/plural.js';
import { byAcceptance, isExcused, subjectOf } from '../../../model/findings.js';
import type { Policy } from '../../../model/policy.js';
import { sentence } from '../../../reports/summary/finding-items.js';
import { fitted, type Section } from '../../../reports/summary/section.js';
import { MAX_BODY_BYTES } from '../limits.js';
import type { Planned } from '../proposal/model.js';
import { changedFiles, HOW_IT_BEHAVES, stillToDo } from '../proposal/sections.js';
import { ruleItem } from '../update/description.js';

/** A first policy that includes the required ones, with the agents' files that follow from it. */
export interface Adoption extends Planned {
  adopted: Policy;
  /** What it gives agents, such as servers and hooks, in sentences. */
  grants: string[];
}

const LEAD =
  "This repository is required to follow a shared policy for coding agents, and has none yet. This adds `checkrein.toml`, and writes its rules into each agent's own files. What the agents already have stays as it is.";

export function describeAdoption(adoptions: Adoption[]): string {
  const remaining = adoptions.flatMap((adoption) => adoption.remaining);
  return fitted(
    LEAD,
    [...adoptionSections(adoptions), stillToDo(remaining), changedFiles(adoptions), HOW_IT_BEHAVES],
    MAX_BODY_BYTES,
  );
}

export function adoptionSections(adoptions: Adoption[]): Section[] {
  const list = (title: string, noun: string, itemsOf: (one: Adoption) => string[]): Section => ({
    title,
    noun,
    items: [...new Set(adoptions.flatMap(itemsOf))].map((item) => `- ${item}`),
  });
  return [
    list('Shared policies adopted', 'policy', policyItems),
    list('What agents are given', 'grant', ({ grants }) => grants.map(sentence)),
    list('Gaps that this accepts', 'gap', gapItems),
    { ...list('Rules', 'rule', ({ adopted }) => adopted.rules.map(ruleItem)), folded: true },
  ];
}

function policyItems({ adopted: { shared, harnesses } }: Adoption): string[] {
  const agents = agentNames(harnesses);
  return shared.map(({ git, path, ref, allow }) => {
    const trust =
      allow.length > 0 ? ` Merging lets its publisher give agents ${listed(allow)}.` : '';
    return `${code(path)} of ${code(git)} at ${code(ref)}, for ${agents}.${trust}`;
  });
}

function gapItems({ remaining }: Adoption): string[] {
  return byAcceptance(remaining.filter(isExcused)).map((same) => {
    const [{ harness, acceptance }] = same;
    const subjects = listed(same.map((finding) => code(subjectOf(finding))));
    const agent = harness ? `${HARNESS[harness].name}, ` : '';
    return `${agent}${subjects}: ${sentence(acceptance?.reason ?? '')}`;
  });
}
