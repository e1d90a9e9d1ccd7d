import { groupBy } from '../lib/collections/group-by.js';
import { GUARD_FILE, RULES_FILE } from '../guard/rules-file.js';
import { isUnsupported } from '../harnesses/common/unsupported.js';
import type { Drift } from '../plan/model.js';
import type { Project } from '../plan/project/model.js';
import { driftDraft, driftOf, harnessName, staleDraft } from './drafts/drift.js';
import { driftedCopies } from './shared-policies/drift.js';
import type { Check, Draft } from './check.js';
import { counted } from '../lib/text/plural.js';
import { someOf } from '../lib/text/wording.js';
import { storedRulebook } from '../plan/compile/guard-in-place.js';

export const fileDrifted: Check = {
  severity: 'error',
  summary: 'A generated file or hook entry is missing, edited or left behind.',
  help: `This covers the guard and its registration, hooks, copies of skills and tools, the contract server and copies of presets and shared policies. Line ends do not count as an edit.

Make the change at its source and run \`checkrein sync\`. For a shared policy, run \`checkrein update\`.`,

  run(project) {
    const drift = driftOf(
      project,
      ['guard', 'hook', 'skill', 'tool', 'contract', 'preset'],
      ['missing', 'edited', 'repeated', 'ineffective', 'stale'],
    );
    const perFile = [...groupBy(drift, faultKey).values()].map(([first]) => first);
    const faults = groupBy(perFile, (one) =>
      isMissingCopy(one) ? `${one.harness} ${one.kind} ${one.name}` : one,
    );
    return [
      ...[...faults.values()].map(([first, ...others]) => draftOf(project, first, others.length)),
      ...driftedCopies(project.workspace, project.policy),
      ...linkedGuard(project),
    ];
  },
};

/** Several harnesses may share a whole file, and it is still one fault. */
function faultKey({ kind, name, harness, at }: Drift): string {
  return `${at.path ? harness : ''} ${kind} ${at.file} ${name}`;
}

/** A new skill may have hundreds of files, and one finding says all there is to say. */
function isMissingCopy({ kind, state }: Drift): boolean {
  return state === 'missing' && (kind === 'skill' || kind === 'tool');
}

export function generatedSubject({ kind, name }: Drift): string {
  return kind === 'guard' ? 'the guard' : `the ${kind} \`${name}\``;
}

function draftOf(project: Project, drift: Drift, others: number): Draft {
  const { workspace } = project;
  const { state, at, needsForce } = drift;
  const subject = generatedSubject(drift);
  if (drift.isSource) return sourceDraft(drift, workspace.realPath(at.file));
  if (drift.surplus) {
    return {
      ...driftDraft(drift, `${at.file} is in the copy of ${subject}, and not in its source.`),
      repair: 'Move it to the source, or run `checkrein sync --force` to delete it.',
    };
  }
  if (state === 'stale') return staleDraft(drift, at.path ? subject : `this file of ${subject}`);
  if (state === 'repeated') {
    return driftDraft(drift, `${at.file} holds a second copy of ${subject}.`);
  }

  if (!at.path) {
    const fault = state === 'missing' ? 'is missing' : 'differs from what checkrein writes';
    const more = others > 0 ? `, with ${others} more` : '';
    const plain = driftDraft(drift, `${at.file}, a file of ${subject}, ${fault}${more}.`);
    const draft = at.file === RULES_FILE ? namingRules(project, plain) : plain;
    if (!needsForce) return draft;
    return {
      ...draft,
      repair:
        'checkrein did not write this file. Move it away, or run `checkrein sync --force` to replace it.',
    };
  }
  const fault = state === 'missing' ? 'does not have it' : 'has it in a changed form';
  return driftDraft(drift, `${harnessName(drift)} lacks ${subject}: ${at.file} ${fault}.`);
}

/** For a rule that only the guard enforces, no other finding says that it is missing. */
function namingRules({ workspace, compiled }: Project, draft: Draft): Draft {
  const { rules: enforced = [], observed = [] } = storedRulebook(workspace) ?? {};
  const stored = new Set([...enforced, ...observed].map(({ name }) => name));
  const lacking = new Set(
    compiled.coverage.flatMap(({ rule, guarded }) =>
      guarded && !stored.has(rule.name) ? rule : [],
    ),
  );
  const [first] = lacking;
  if (!first) return draft;
  const rules =
    lacking.size > 1 ? counted(lacking.size, 'rule') : `the rule ${someOf([first.name])}`;
  const message = `The guard lacks ${rules}. ${draft.message}`;
  return { ...draft, message, source: first.origin, field: 'rules' };
}

/** The harness needs a file that differs from the source, in the very place of that source. */
function sourceDraft(drift: Drift, real: string | undefined): Draft {
  const { harness, at, source } = drift;
  const isLink = real !== at.file;
  const standing = isLink ? `leads to ${real} through a link` : 'is itself a source of the policy';
  return {
    harness,
    at,
    source,
    message: `${harnessName(drift)} needs its own copy of ${generatedSubject(drift)} at ${at.file}, which ${standing}. checkrein never overwrites one.`,
    repair: isLink
      ? 'Remove the link, then run `checkrein sync`.'
      : 'Move the source to another folder, such as `.agents/skills`, then run `checkrein sync`.',
  };
}

/**
 * The guard finds its rules, and a plugin finds the guard, from where it really is. Behind a link
 * that may be beside other files than those that were checked.
 */
function linkedGuard({ workspace, compiled, setups }: Project): Draft[] {
  const wanted = new Set(
    compiled.entries
      .filter(({ purpose }) => purpose.kind === 'guard')
      .map(({ entry }) => entry.file),
  );
  const plugins = setups.flatMap(({ harness: { id, guard } }) =>
    !isUnsupported(guard) && guard.embeds ? [{ file: guard.file, harness: id }] : [],
  );
  const realPath = (file: string): string => workspace.realPath(file) ?? file;
  const depth = (file: string): number => file.split('/').length;

  const displaced = [
    ...(realPath(GUARD_FILE) === GUARD_FILE ? [] : [{ file: GUARD_FILE, harness: undefined }]),
    // A plugin's import is relative, so a link that keeps its depth changes nothing.
    ...plugins.filter(({ file }) => depth(realPath(file)) !== depth(file)),
  ];
  return displaced
    .filter(({ file }) => wanted.has(file))
    .map(({ file, harness }) => ({
      harness,
      at: { file },
      message: `${file} is reached through a link. It runs from ${realPath(file)}, where it does not find this project's rules.`,
      repair: 'Remove the link, and run `checkrein sync`.',
    }));
}
