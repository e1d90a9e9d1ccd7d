import { groupBy } from '../../lib/collections/group-by.js';
import { someOf } from '../../lib/text/wording.js';
import { indexScopes } from '../../model/meaning/covers.js';
import { scopesOf, type Scope } from '../../model/meaning/scopes.js';
import type { Rule } from '../../model/rule.js';
import { byKind, type PerKind } from '../../model/subject.js';
import { ruleCompiler } from '../../harnesses/common/rules/dialect.js';
import type { NativeRule } from '../../harnesses/common/rules/reading.js';
import { sampleRule } from '../../harnesses/matrix.js';
import type { Project } from '../../plan/project/model.js';
import type { Draft } from '../check.js';
import { namesOf, type Holding } from './holdings.js';

/** More rules than this, from one file and lacking in the same harnesses, make one finding. */
const MAX_SEPARATE = 5;

const ADOPT = 'Run `checkrein init`, then `checkrein sync`, to give every agent the same rules.';
const RESTATE =
  'Run `checkrein init`. It lists the rules that a policy cannot express exactly: add the nearest that it can, then run `checkrein sync`.';

interface Difference {
  owner: Holding;
  native: NativeRule;
  name: string;
  lacking: Holding[];
}

/** Deny rules that one harness has, and that another could have and has not. */
export function ruleDifferences(project: Project, holdings: Holding[]): Draft[] {
  // An audit has no `sync` to wait for, so rules that a later release learnt would fail it on upgrade.
  const all = holdings.filter(({ harness }) => !harness.gained?.before.rules);
  const judges = all
    .filter(hasKnownRules)
    .map((holding) => ({ holding, lacks: lackOf(project, holding) }));
  const seen = new Set<string>();

  const differences = all.flatMap((owner) =>
    denials(owner).flatMap(({ native, rule }): Difference[] => {
      if (byKind(IS_BLANKET, rule.subject) || seen.has(rule.name)) return [];
      seen.add(rule.name);
      const { near } = native.sense();
      // OpenCode's `*.env` is how people there write `.env`, so either reading is enough.
      const readings = near ? [rule, sampleRule('deny', near)] : [rule];
      const lacking = judges
        .filter(({ holding, lacks }) => holding !== owner && readings.every(lacks))
        .map(({ holding }) => holding);
      return lacking.length > 0 ? [{ owner, native, name: rule.name, lacking }] : [];
    }),
  );

  const alike = groupBy(
    differences,
    ({ native, lacking }) => `${native.at.file} ${namesOf(lacking)}`,
  );
  return [...alike.values()].flatMap((group) =>
    group.length > MAX_SEPARATE ? [draftFor(group)] : group.map((one) => draftFor([one])),
  );
}

/** Starlark that only Codex can evaluate may hold any rule. */
function hasKnownRules({ files }: Holding): boolean {
  return !files.all.some(({ document }) => document?.quirks.some(({ kind }) => kind === 'opaque'));
}

function denials({ rules }: Holding): { native: NativeRule; rule: Rule }[] {
  return rules.flatMap((native) => {
    const { near, subject = near } = native.sense();
    return native.effect === 'deny' && subject ? { native, rule: sampleRule('deny', subject) } : [];
  });
}

const IS_BLANKET: PerKind<boolean> = {
  command: ({ words }) => words.length === 0,
  read: ({ patterns }) => patterns.includes('**'),
  edit: ({ patterns }) => patterns.includes('**'),
  mcp: () => false,
  // Agents differ in which of these tools they have at all.
  fetch: () => true,
  tool: () => true,
};

function lackOf({ policy, workspace }: Project, holding: Holding): (rule: Rule) => boolean {
  const { harness, files, audit, running } = holding;
  const others = (audit.otherDenies?.(files) ?? []).map((subject) => sampleRule('deny', subject));
  const held = [...denials(holding).map(({ rule }) => rule), ...others];
  const covering = indexScopes(held.flatMap(scopesOf).flatMap(widened));

  const servers = new Map(running.map(({ name, table }) => [name, table]));
  const compile = ruleCompiler(harness.rules, {
    policy,
    files,
    prefix: workspace.prefix,
    servers,
    wrote: () => false,
  });

  return (rule) => {
    const { subject } = rule;
    if (subject.kind === 'mcp' && !servers.has(subject.server)) return false;
    if (scopesOf(rule).every((scope) => covering(scope).length > 0)) return false;
    return compile(rule).support.level !== 'unsupported';
  };
}

/**
 * Harnesses anchor a path differently, and some keep edits from a file that may not be read.
 * People cannot be expected to mirror either, so a rule is given the benefit of both.
 */
function widened(scope: Scope): Scope[] {
  const [kind, base = '', ...names] = scope.steps;
  if (kind !== 'read' && kind !== 'edit') return [scope];
  const anywhere = names[0] === '**' ? names : ['**', ...names];
  const bases = base === 'project' ? [base, 'home'] : [base];
  return [...new Set([kind, 'edit'])].flatMap((covered) =>
    bases.map((from): Scope => ({ ...scope, steps: [covered, from, ...anywhere], further: 'any' })),
  );
}

function draftFor(group: [Difference, ...Difference[]]): Draft {
  const [{ owner, native, name, lacking }] = group;
  const spellings = someOf(group.map((one) => one.native.spelling));

  return {
    at: native.at,
    harness: owner.harness.id,
    ...(group.length === 1 && { rule: name }),
    message: `${owner.harness.name} denies ${spellings}, and ${namesOf(lacking)} ${lacking.length === 1 ? 'has' : 'have'} no such deny rule.`,
    repair: group.every((one) => one.native.sense().subject) ? ADOPT : RESTATE,
  };
}
