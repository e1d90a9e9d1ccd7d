import type { Place } from '../files/documents/model.js';
import type { HarnessId } from '../model/harness-ids.js';
import type { Contents, Floor, GuardMode } from '../model/policy.js';
import { readFields, type Values } from './forms/fields.js';
import { itemSpots, readEach, readNamed, refuse, within, type SourceSpot } from './forms/spot.js';
import { harnessIds } from './forms/value-types.js';
import type { Confinement } from './paths.js';
import { readChoices, type Choice } from './presets/choices.js';
import { readAcceptance } from './tables/acceptances.js';
import { readContract } from './tables/contracts.js';
import { readFloor } from './tables/floor.js';
import { readFolders, readSkills } from './tables/folders.js';
import { readHook } from './tables/hooks.js';
import { readRules } from './tables/rules.js';
import { readServer } from './tables/servers.js';
import { CHECKREIN_FILE, INCLUDED_FILE } from './tables/top-level.js';
import { readProtections } from './tables/protections.js';

/** What a Tuff manifest declares. */
export interface Capability {
  type: string;
  id: string;
}

/** One source file, with its includes still to be followed. */
export interface SourceFile extends Partial<Contents> {
  includes?: SourceSpot[];
  choices?: Choice[];
  floor?: Floor;
  /** Other files that it needs. The copy of a shared policy takes them along. */
  carries?: string[];
  /** Only in a Tuff manifest. */
  capability?: Capability;
  /** Only in a Tuff workflow. */
  requires?: (Capability & { at: Place })[];
  /** Only in the project's own file. */
  harnesses?: HarnessId[];
  folders?: string[];
}

/** The project's own `checkrein.toml`. */
export function readRootFile(file: SourceSpot, reach: Confinement): SourceFile {
  const values = readFields(file, CHECKREIN_FILE) ?? {};
  return {
    harnesses: harnessIds(values.harnesses ?? []),
    folders: values.folders ? readFolders(within(file, 'folders'), reach) : [],
    ...readContents(file, values, reach),
  };
}

/** A checkrein file that another includes. The project alone chooses its harnesses and folders. */
export function readIncludedFile(file: SourceSpot, reach: Confinement): SourceFile {
  const values = readFields(file, INCLUDED_FILE) ?? {};
  if (values.folders) {
    refuse(within(file, 'folders'), {
      message: '`folders` has no effect in an included file.',
      repair: "Move it to the project's `checkrein.toml`.",
    });
  }
  return readContents(file, values, reach);
}

type FileValues = Values<typeof CHECKREIN_FILE.fields>;

function readContents(file: SourceSpot, values: FileValues, reach: Confinement): SourceFile {
  return {
    // Masking, and most rules of a preset, have no native form.
    guard: guardMode(values.guard ?? Boolean(values.presets?.length || values.mask)),
    protections: readProtections(file, values),
    choices: readChoices(file, values),
    floor: values.floor && readFloor(within(file, 'floor'), reach),
    indexSkill: values.index_skill ?? false,
    rules: values.policy ? readRules(within(file, 'policy')) : [],
    servers: readNamed(within(file, 'servers'), readServer),
    hooks: readEach(itemSpots(within(file, 'hooks')), readHook),
    skills: values.skills ? readSkills(within(file, 'skills'), reach) : [],
    contracts: readNamed(within(file, 'contracts'), readContract),
    acceptances: readEach(itemSpots(within(file, 'accept')), readAcceptance).flat(),
    includes: itemSpots(within(file, 'include')),
  };
}

function guardMode(guard: boolean | 'if-available'): GuardMode {
  if (typeof guard === 'string') return guard;
  return guard ? 'required' : 'off';
}
