import { fingerprint } from '../../../files/workspace/fingerprint.js';
import type { Api } from '../api/connection.js';
import { unless } from '../api/failure.js';

/** The summary, as a comment or an issue carries it. */
export interface Posting {
  marker: string;
  /** It starts with the marker. */
  body: string;
  /** Without this, nothing new is posted. */
  needsAttention: boolean;
}

interface Post {
  body?: string | null;
  user: { login: string; type: string } | null;
}

/** Starts our comment or issue. Steps that check different folders each keep their own. */
export function reportMarker(paths: string[]): string {
  return `<!-- checkrein:report v1 ${fingerprint(paths.join('\n')).slice(0, 12)} -->`;
}

/** The first post that starts with the marker and is ours. Anyone can paste a marker. */
export async function findMarked<Found extends Post>(
  { rest }: Api,
  posts: Found[],
  marker: string,
): Promise<Found | undefined> {
  const marked = posts.filter((post) => post.body?.startsWith(marker));
  const ofBot = marked.find(({ user }) => user?.type === 'Bot' || user?.login.endsWith('[bot]'));
  if (ofBot || marked.length === 0) return ofBot;

  // Only a personal token has a user. Any other is refused here.
  const self = await unless([403, 404], rest.users.getAuthenticated());
  return self && marked.find((post) => post.user?.login === self.data.login);
}
