import type { Problem } from '../../files/documents/model.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { nearestName } from '../../model/nearest-name.js';
import type { Policy, SharedInclude } from '../../model/policy.js';
import { PRESET_NAMES, presetsNamed, type PresetUse } from '../../model/preset.js';
import type { Rule } from '../../model/rule.js';
import { isInside } from '../paths.js';
import type { Choice } from './choices.js';
import { rulesOfPreset, type EarlierCopies } from './open.js';

/** Stands for the project's own files, among the folders of its shared policies. */
const PROJECT = '';

/**
 * The policy with the rules of its presets, less those that it skips or only observes. What a shared
 * policy skips or observes holds only for what that one brings, so including it never loosens.
 */
export function withChoices(
  policy: Policy,
  choices: Choice[],
  earlierCopy: EarlierCopies,
  problems: Problem[],
): Policy {
  if (choices.length === 0) return policy;
  const ownerOf = (file: string): string =>
    policy.shared.find(({ folder }) => isInside(file, folder))?.folder ?? PROJECT;
  const byOwner = groupBy(choices, ({ at }) => ownerOf(at.file));
  const ofProject = byOwner.get(PROJECT) ?? [];

  const { presets, rules: ofPresets } = openPresets(choices, earlierCopy);
  const all = [...policy.rules, ...ofPresets];
  const sharedRules = new Map(policy.shared.map(({ folder, rules }) => [folder, new Set(rules)]));
  const owners = [PROJECT, ...sharedRules.keys()];

  const brings = (owner: string, rule: Rule): boolean =>
    rule.preset
      ? (byOwner.get(owner) ?? []).some((choice) => opens(choice) && names(choice, rule))
      : ownerOf(rule.origin.file) === owner || sharedRules.get(owner)?.has(rule.name) === true;
  // The project has a say in any preset, and none in a shared policy's own rules.
  const hasSay = (owner: string, rule: Rule): boolean =>
    brings(owner, rule) || (owner === PROJECT && rule.preset !== undefined);
  const exemption = (owner: string, rule: Rule): Choice | undefined => {
    const said = [...(byOwner.get(owner) ?? []), ...(rule.preset ? ofProject : [])];
    const about = said.filter((choice) => names(choice, rule));
    return about.find(({ key }) => key === 'skip') ?? about.find(({ key }) => key === 'observe');
  };

  problems.push(...clashes(policy.rules, ofPresets));
  for (const choice of choices.filter(({ key }) => key !== 'presets')) {
    const inReach = (rule: Rule): boolean => hasSay(ownerOf(choice.at.file), rule);
    const fault = faultOf(choice, all, inReach);
    if (fault) problems.push({ at: choice.at, ...fault });
  }

  const applied: Policy = { ...policy, presets, rules: [], observed: [], skipped: new Map() };
  for (const rule of all) {
    const fates = owners.filter((one) => brings(one, rule)).map((one) => exemption(one, rule));
    const trial = fates.find((fate) => fate?.key === 'observe');
    if (fates.includes(undefined)) applied.rules.push(rule);
    else if (trial) applied.observed.push({ ...rule, origin: trial.at });
    else applied.skipped.set(rule.name, fates[0]?.at ?? rule.origin);
  }

  const withPresetRules = (include: SharedInclude): SharedInclude => {
    // What it skips or observes itself, it does not ask of a project.
    const waivers = (byOwner.get(include.folder) ?? []).filter(({ key }) => key !== 'presets');
    const brought = all.filter(
      (rule) => brings(include.folder, rule) && !waivers.some((choice) => names(choice, rule)),
    );
    const rules = new Set(brought.flatMap(({ name, preset = name }) => [name, preset]));
    return { ...include, rules: [...rules] };
  };
  return { ...applied, shared: policy.shared.map(withPresetRules) };
}

/** A preset that is observed need not be listed as well. */
function opens({ key, name }: Choice): boolean {
  return key !== 'skip' && presetsNamed(name).length > 0;
}

function names({ name }: Choice, rule: Rule): boolean {
  return name === rule.name || presetsNamed(name).some((preset) => preset === rule.preset);
}

function openPresets(
  choices: Choice[],
  earlierCopy: EarlierCopies,
): { presets: PresetUse[]; rules: Rule[] } {
  const opened = PRESET_NAMES.flatMap((name) => {
    const choice = choices.find((one) => opens(one) && presetsNamed(one.name).includes(name));
    return choice ? { name, origin: choice.at, copy: earlierCopy(name) } : [];
  });
  return {
    presets: opened.map(({ name, origin, copy }) => ({ name, origin, isEarlier: Boolean(copy) })),
    // A preset's examples are held to its rules before it is released, and not in every project.
    rules: opened.flatMap(({ name, origin, copy }) =>
      rulesOfPreset(name, copy).map((rule) => ({ ...rule, origin, blocks: [], passes: [] })),
    ),
  };
}

function clashes(own: Rule[], ofPresets: Rule[]): Problem[] {
  const taken = new Set(ofPresets.flatMap(({ name, preset = name }) => [name, preset]));
  return own
    .filter(({ name }) => taken.has(name))
    .map(({ name, origin }) => ({
      at: origin,
      message: `A preset or one of its rules is also named \`${name}\`.`,
      repair: 'Give this rule another `id`.',
    }));
}

function faultOf(
  choice: Choice,
  rules: Rule[],
  inReach: (rule: Rule) => boolean,
): Omit<Problem, 'at'> | undefined {
  const { key, name } = choice;
  const named = rules.filter((rule) => names(choice, rule));
  const isEligible = (rule: Rule): boolean =>
    inReach(rule) && (key === 'observe' || rule.preset !== undefined);
  if (named.some(isEligible)) return undefined;

  if (named.length === 0) {
    const known = rules.filter(isEligible).map((rule) => rule.name);
    const [preset] = presetsNamed(name.replace(/\/.*/, ''));
    const isUnlisted = preset && !rules.some((rule) => rule.preset === preset);
    const nearest = isUnlisted ? undefined : nearestName(name, [...known, ...PRESET_NAMES]);
    return {
      message: `This names no rule of the policy or of its presets, so \`${key}\` has no effect.`,
      repair: nearest
        ? `Did you mean \`${nearest}\`?`
        : 'Remove it, or add its preset to `presets`. `checkrein presets` lists the rules.',
    };
  }
  return named.some(inReach)
    ? { message: 'Only a rule of a preset can be skipped.', repair: 'Delete the rule itself.' }
    : {
        message: 'This rule belongs to another policy, which alone decides whether it is enforced.',
        repair: 'Remove it here, and make the change where the rule comes from.',
      };
}
