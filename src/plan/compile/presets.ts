import { readVendored } from '../../files/workspace/bundled.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { isUnsupported } from '../../harnesses/common/unsupported.js';
import type { FileEntry } from '../../harnesses/entry.js';
import { HARNESS } from '../../harnesses/registry.js';
import type { Policy } from '../../model/policy.js';
import { presetFile, type PresetName } from '../../model/preset.js';
import { isForHarness } from '../../model/rule.js';
import type { EarlierCopies } from '../../policy/presets/open.js';
import { OUR_FOLDER } from '../territory.js';
import type { Compiled, CompileInput, Gap, RuleCoverage } from './model.js';
import { judgeVendored } from './released.js';

/** The project's copy of a preset, as this release writes it. */
function presetCopy(name: PresetName): FileEntry {
  const file = presetFile(name);
  const content = readVendored(file);
  return { shape: 'file', file: `${OUR_FOLDER}/${file}`, content, judge: judgeVendored(file) };
}

/** A copy that no release vouches for is never read: `file-drifted` reports it. */
export function earlierCopies(workspace: Workspace): EarlierCopies {
  return (name) => {
    const { file, content, judge } = presetCopy(name);
    const read = workspace.bytes(file);
    if (read.status !== 'read' || judge?.(read.content) !== 'outdated') return undefined;
    return fingerprint(read.content) === fingerprint(content) ? undefined : read.content;
  };
}

/** Adds the copies of the presets and the rules on trial, and makes one gap of a preset's many. */
export function withPresets({ policy }: CompileInput, compiled: Compiled): Compiled {
  const copies = policy.presets.map(({ name, origin }) => ({
    entry: presetCopy(name),
    purpose: { kind: 'preset', name, origin } as const,
  }));
  return {
    ...compiled,
    entries: [...compiled.entries, ...copies],
    coverage: [...compiled.coverage, ...trials(policy)],
    gaps: byPreset(compiled.gaps, policy),
  };
}

function trials({ observed, harnesses }: Policy): RuleCoverage[] {
  const caveat = 'It is listed under `observe`, so it stops nothing.';
  const support = { level: 'unsupported', mechanism: 'none', caveat } as const;
  return observed.flatMap((rule) =>
    harnesses
      .filter((harness) => isForHarness(rule, harness))
      .map((harness) => ({ rule, harness, support, guarded: false })),
  );
}

/** The gap bears the preset's name, so that one `[[accept]]` covers it in every later version. */
function byPreset(gaps: Gap[], { rules }: Policy): Gap[] {
  const presets = new Map(rules.map(({ name, preset }) => [name, preset]));
  const presetOf = ({ kind, name }: Gap): PresetName | undefined =>
    kind === 'rule' ? presets.get(name) : undefined;
  const alike = groupBy(gaps, (gap) => (presetOf(gap) ? `${gap.harness} ${presetOf(gap)}` : gap));

  return [...alike.values()].map(([first, ...others]) => {
    const name = presetOf(first);
    if (!name) return first;
    const total = rules.filter(({ preset }) => preset === name).length;
    const { guard } = HARNESS[first.harness];
    const lack = `Its own rules cannot express ${others.length + 1} of that preset's ${total} rules.`;
    return { ...first, name, reason: isUnsupported(guard) ? `${lack} ${guard.unsupported}` : lack };
  });
}
