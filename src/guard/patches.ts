const AGENT_HEADER = /^[ \t]*\*\*\* (?:(?:Add|Update|Delete) File|Move to): *(.+)$/gm;
const UNIFIED_HEADER = /^--- ([^\t\r\n]+)(?:\t.*)?\r?\n\+\+\+ ([^\t\r\n]+)/gm;

/** The files that a patch changes, in the `*** Begin Patch` format of several agents. */
export function filesOfAgentPatch(patch: string): string[] {
  return [...patch.matchAll(AGENT_HEADER)].map(([, path = '']) => path.trim());
}

export function filesOfUnifiedDiff(diff: string): string[] {
  return [...diff.matchAll(UNIFIED_HEADER)]
    .flatMap((header) => header.slice(1))
    .map((path) => path.trim().replace(/^[ab]\//, ''));
}
