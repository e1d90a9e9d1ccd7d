import type { Place } from '../files/documents/model.js';

/** The presets that checkrein ships, each with what it stops. Their rules are in `presets/`. */
export const PRESETS = {
  secrets: 'reading .env files, private keys and credential files, and printing a credential',
  git: 'losing work, rewriting shared history and skipping hooks',
  system: 'deleting the project or what lies outside it, writing to a disk and running a download',
  publish: 'publishing or withdrawing a package, an image or a release, and deleting a repository',
  infrastructure: 'applying or destroying cloud, cluster and database state',
} as const;

export type PresetName = keyof typeof PRESETS;

export const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

/** Holds a copy of each preset that the project has synced. */
export const PRESET_FOLDER = '.checkrein/presets';

/** Stands for all of them. */
export const RECOMMENDED = 'recommended';

/** A preset that a policy enforces or observes. */
export interface PresetUse {
  name: PresetName;
  /** Its rules come from the project's copy, which an earlier release wrote. */
  isEarlier: boolean;
  origin: Place;
}

/** The presets that a name stands for, if any. */
export function presetsNamed(name: string): PresetName[] {
  return PRESET_NAMES.filter((preset) => name === preset || name === RECOMMENDED);
}

/** Where a preset lies among the files that checkrein ships, and below `.checkrein/`. */
export function presetFile(name: PresetName): `presets/${PresetName}.toml` {
  return `presets/${name}.toml`;
}
