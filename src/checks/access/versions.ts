import type { Shift } from './shift.js';

const NUMBERED = /^[v^~]?(\d+(?:\.\d+)*)/;
const DIGEST = /^(?:sha256:)?[\da-f]{7,}$/;

/** What it means that one package is asked for at another version. Undefined for the same. */
export function versionRisk(
  before: string,
  after: string,
): Pick<Shift, 'direction' | 'risk' | 'note'> | undefined {
  const [then, now] = [plain(before), plain(after)];
  if (then === now) return undefined;
  if (!isPinned(then) && isPinned(now)) {
    return { direction: 'widened', risk: 'low', note: 'It is now pinned.' };
  }
  if (isPinned(then) && !isPinned(now)) {
    return { direction: 'widened', risk: 'medium', note: 'It is no longer pinned.' };
  }
  return isEarlier(now, then)
    ? { direction: 'widened', risk: 'medium', note: 'That is an earlier version.' }
    : { direction: 'widened', risk: 'low', note: 'Only the version differs.' };
}

function plain(version: string): string {
  return version.replace(/^(?:latest|\*)$|^v(?=\d)/, '');
}

function isPinned(version: string): boolean {
  return /^\d+\.\d+(?!\.[x*])|^\d{4}|sha256:/.test(version) || DIGEST.test(version);
}

function isEarlier(version: string, than: string): boolean {
  if (DIGEST.test(version) || DIGEST.test(than)) return false;
  const [left = [], right = []] = [version, than].map((one) => NUMBERED.exec(one)?.[1]?.split('.'));
  const steps = left.map((part, at) => Number(part) - Number(right[at] ?? 0));
  return (steps.find((step) => step !== 0) ?? 0) < 0;
}
