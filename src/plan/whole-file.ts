import { isSameProgram } from '../files/documents/same-program.js';
import { isSameProse } from '../files/documents/same-prose.js';
import { decodeText } from '../files/workspace/text.js';
import { fingerprint } from '../files/workspace/fingerprint.js';
import type { Workspace } from '../files/workspace/workspace.js';
import type { FileEntry } from '../harnesses/entry.js';
import { SKILL_FILE } from '../model/skill.js';
import type { WantedEntry } from './compile/model.js';
import { isAdoptable, ownersOf } from './documents/slot.js';
import type { FileJob } from './file-job.js';
import { emptyFileRecord, UNKNOWN_DIGEST, type FileRecord, type Owner } from './lock/model.js';
import type { Drift, FilePlan, PlanOptions } from './model.js';
import { bearsOurName, documentSpec, mayOwnWhole, OUR_FOLDER } from './territory.js';

interface Existing {
  content: Uint8Array;
  executable: boolean;
}

/** Plans a file that is generated as a whole. */
export function planWholeFile(
  workspace: Workspace,
  job: FileJob & { real: string },
  options: PlanOptions,
): FilePlan {
  const read = workspace.bytes(job.file);
  if (read.status === 'refused')
    return { drift: [], record: () => job.record, obstacle: read.problem };

  const existing = read.status === 'read' ? read : undefined;
  const entry = job.entries.map((wanted) => wanted.entry).find(({ shape }) => shape === 'file');
  const plan =
    entry?.shape === 'file'
      ? planWanted(job, entry, existing)
      : planUnwanted(job, existing, options);
  return options.sources?.has(job.real) ? leavingSource(plan) : plan;
}

/** Whatever a link or the lock says, a source is neither written nor recorded as ours. */
function leavingSource({ drift }: FilePlan): FilePlan {
  const unmet = drift.filter(({ state }) => state !== 'stale');
  return {
    drift: unmet.map((one) => ({ ...one, needsForce: false, isSource: true })),
    record: emptyFileRecord,
  };
}

function planWanted(
  job: FileJob & { real: string },
  entry: FileEntry,
  existing: Existing | undefined,
): FilePlan {
  const recorded = job.record.whole;
  const owners = ownersOf(job.entries);
  const mayBeTheirs = !entry.signed && isAdoptable(owners);
  const state = existing ? compareFile(entry, existing) : 'missing';
  const real = job.real === job.file ? undefined : job.real;
  const withWhole = (content: Uint8Array, adopted?: boolean): FileRecord => ({
    ...emptyFileRecord(),
    whole: {
      owners,
      adopted,
      sha256: isDisposable(job, owners) ? undefined : fingerprint(content),
      real,
    },
  });

  if (existing && state === 'same') {
    const adopted = recorded ? recorded.adopted : mayBeTheirs;
    return { drift: [], record: () => withWhole(existing.content, adopted) };
  }

  const needsForce = state === 'edited' && !recorded && mayBeTheirs;
  const drift = ({ harness, purpose, entry: { file } }: WantedEntry): Drift => ({
    state: state === 'same' ? 'missing' : state,
    kind: purpose.kind,
    name: purpose.name,
    harness,
    at: { file },
    source: purpose.origin,
    needsForce,
  });
  const { content, executable = false } = entry;
  return {
    drift: job.entries.map(drift),
    record: () => withWhole(content),
    change: {
      file: job.real,
      before: existing?.content,
      content,
      executable,
      wasExecutable: existing?.executable,
    },
  };
}

/** Only checkrein would have made it, so nothing in it is the team's. */
function isDisposable({ real }: { real: string }, owners: Owner[]): boolean {
  return !isAdoptable(owners) && bearsOurName(real);
}

export function compareFile(entry: FileEntry, existing: Existing): 'same' | 'outdated' | 'edited' {
  const isIdentical = Buffer.compare(existing.content, entry.content) === 0;
  if (!isIdentical && fingerprint(existing.content) !== fingerprint(entry.content)) {
    if (isReformatted(entry, existing.content)) return 'same';
    return entry.judge?.(existing.content) ?? 'edited';
  }
  if (
    (entry.within ?? entry.home) &&
    isCrlfScript(existing.content) &&
    !isCrlfScript(entry.content)
  )
    return 'edited';
  // Only a stated run bit is compared.
  const { executable = existing.executable } = entry;
  return executable === existing.executable ? 'same' : 'edited';
}

/** A formatter may lay out our plugins and a skill's text. Our own folder is compared exactly. */
export function isReformatted({ file, content, signed }: FileEntry, current: Uint8Array): boolean {
  const isPlugin = signed && file.endsWith('.js');
  const isSkill = file.endsWith(`/${SKILL_FILE}`);
  if (!(isPlugin || isSkill) || `/${file}`.includes(`/${OUR_FOLDER}/`)) return false;
  const [wanted, found] = [decodeText(content), decodeText(current)];
  if (wanted === undefined || found === undefined) return false;
  return isPlugin ? isSameProgram(wanted, found) : isSameProse(wanted, found);
}

/** Line ends are otherwise git's business, but the system cannot start such a script. */
function isCrlfScript(content: Uint8Array): boolean {
  return /^#![^\n]*\r\n/.test(Buffer.from(content.subarray(0, 256)).toString('latin1'));
}

function planUnwanted(
  job: FileJob & { real: string },
  existing: Existing | undefined,
  options: PlanOptions,
): FilePlan {
  const recorded = job.record.whole;
  // A file that we share with its users is never ours as a whole, whatever the lock says.
  const isShared = documentSpec(job.file) ?? documentSpec(job.real);
  if (!existing || !recorded || isShared || options.keep?.(recorded.owners))
    return { drift: [], record: emptyFileRecord };

  const { owners, adopted, sha256 } = recorded;
  // Where a link has led out of the harnesses' folders, the lock's word is not enough.
  const isAsWritten = mayOwnWhole(job.real) && fingerprint(existing.content) === sha256;
  const needsForce = !adopted && !isDisposable(job, owners) && !isAsWritten;
  const drift = owners.map((owner): Drift => ({
    ...owner,
    state: 'stale',
    at: { file: job.file },
    adopted,
    needsForce,
    surplus: sha256 === UNKNOWN_DIGEST,
  }));
  if (adopted && !options.force) return { drift, record: () => job.record };

  const change = { file: job.real, before: existing.content, executable: existing.executable };
  return { drift, record: emptyFileRecord, change };
}
