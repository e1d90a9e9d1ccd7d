import type { Place } from '../files/documents/model.js';

export const LOCKDOWN_SETTINGS = ['sandbox', 'no_bypass', 'only_declared_servers'] as const;

export type LockdownSetting = (typeof LOCKDOWN_SETTINGS)[number];

/** What a policy switches on besides its rules. Each has the line that does so. */
export interface Protections {
  mask?: Place;
  /** The names whose values `mask` leaves in sight. */
  maskExcept: Map<string, Place>;
  lockdown: Map<LockdownSetting, Place>;
}

/** The name of masking where a rule's would stand: in coverage, a finding or an `[[accept]]`. */
export const MASK_ROW = 'mask';

/** The same for a setting of `[lockdown]`. */
export function lockdownRow(setting: LockdownSetting): string {
  return `lockdown.${setting}`;
}

/** Several files as one. What any of them switches on is on. */
export function joinedProtections(parts: Protections[]): Protections {
  return {
    mask: parts.find(({ mask }) => mask)?.mask,
    maskExcept: new Map(parts.flatMap(({ maskExcept }) => [...maskExcept])),
    lockdown: new Map(parts.flatMap(({ lockdown }) => [...lockdown])),
  };
}

/** The rows of coverage for all that is switched on. */
export function protectionRows({ mask, lockdown }: Protections): string[] {
  return [...(mask ? [MASK_ROW] : []), ...[...lockdown.keys()].map(lockdownRow)];
}
