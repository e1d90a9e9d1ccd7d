import { withoutTokens } from '../tokens/shapes.js';

/** A file's path as part of a URI. Brackets are encoded too, since one would end a Markdown link. */
export function uriPath(file: string): string {
  // `encodeURIComponent` throws on half a surrogate pair, which a trip through UTF-8 replaces.
  return encodeURIComponent(Buffer.from(withoutTokens(file)).toString())
    .replaceAll('%2F', '/')
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
}
