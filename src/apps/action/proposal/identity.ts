import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { LOCK_FILE } from '../../../model/policy.js';
import type { FileChange } from '../../../files/workspace/tree.js';

/** Two hashes of a proposal, neither of which depends on the commit that it is built on. */
export interface Identity {
  /** The files before and after. While it holds, the branch needs no new commit. */
  content: string;
  /** The lines added and removed. An edit elsewhere in the same files leaves it as it was. */
  lines: string;
}

/** These two formats are read back from pull requests and commits that older releases wrote. */
const MARKER = /<!-- checkrein:proposal v1 content=(\w+) lines=(\w+) -->/;
const TRAILER = /^Checkrein-Proposal: v1 content=(\w+) seal=(\w+)$/m;

export function identify(changes: FileChange[]): Identity {
  const files = changes.toSorted((one, other) => (one.file < other.file ? -1 : 1));
  // The lock also changes with our release, and with any commit to a shared policy's repository.
  const telling = files.filter(({ file }) => posix.basename(file) !== LOCK_FILE);
  return {
    content: digest(files.map((c) => [c.file, c.executable, raw(c.before), raw(c.content)])),
    lines: digest(telling.map((change) => [change.file, change.executable, changedLines(change)])),
  };
}

export function bodyMarker({ content, lines }: Identity): string {
  return `<!-- checkrein:proposal v1 content=${content} lines=${lines} -->`;
}

export function identityInBody(body: string | null): Identity | undefined {
  const [, content, lines] = MARKER.exec(body ?? '') ?? [];
  return content && lines ? { content, lines } : undefined;
}

/**
 * The seal binds a commit's message to its tree and its parent. So a commit that a person has
 * amended, or rebased onto one of their own, is no longer ours, whatever its author field says.
 */
export function commitTrailer({ content }: Identity, tree: string, parent: string): string {
  return `Checkrein-Proposal: v1 content=${content} seal=${digest([tree, parent])}`;
}

/** The `content` hash of a commit that is exactly as checkrein made it. */
export function sealedContent(
  message: string,
  tree: string,
  parents: string[],
): string | undefined {
  const [, content, seal] = TRAILER.exec(message) ?? [];
  return seal === digest([tree, ...parents]) ? content : undefined;
}

/** For each line that the change adds or removes, how many times. */
function changedLines({ before, content }: FileChange): [string, number][] {
  const counts = new Map<string, number>();
  const count = (bytes: Uint8Array | undefined, step: number): void => {
    for (const line of raw(bytes)?.split('\n') ?? []) {
      counts.set(line, (counts.get(line) ?? 0) + step);
    }
  };
  count(before, -1);
  count(content, 1);
  return [...counts].filter(([, times]) => times !== 0).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** One character a byte, so that binary files hash too. */
function raw(bytes: Uint8Array | undefined): string | undefined {
  return bytes && Buffer.from(bytes).toString('latin1');
}

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 20);
}
