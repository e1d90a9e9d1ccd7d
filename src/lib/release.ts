/** This release. A test holds it equal to the version in package.json. */
export const RELEASE = '1.1.0';

/** A release's number, such as `1.1.0`. */
export type Release = `${number}.${number}.${number}`;

export function isLaterRelease(release: string, than: string): boolean {
  const others = than.split('.').map((part) => parseInt(part));
  const steps = release.split('.', 3).map((part, at) => parseInt(part) - (others[at] ?? 0));
  return (steps.find((step) => step !== 0) ?? 0) > 0;
}
