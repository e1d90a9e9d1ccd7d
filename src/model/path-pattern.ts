/**
 * A rule's path pattern, with the gitignore-like shorthands spelt out. It matches a path when its
 * segments match that path or one of the path's parent folders.
 */
export interface PathPattern {
  base: 'project' | 'home';
  /**
   * From the base. `**` stands for any number of folders, and as the last segment for anything
   * below. `*` and `?` stay inside a segment. Every other character is literal, and case matters.
   */
  segments: string[];
}

export function parsePathPattern(pattern: string): PathPattern {
  const base = pattern.startsWith('~/') ? 'home' : 'project';
  const named = pattern
    .slice(base === 'home' ? 2 : 0)
    .split('/')
    .filter((segment) => segment !== '' && segment !== '.')
    .map((segment) => (segment === '**' ? segment : segment.replace(/\*+/g, '*')));

  // No source may start a pattern with `/`. It marks one that was anchored in one of `folders`.
  const atAnyDepth = base === 'project' && named.length === 1 && !pattern.startsWith('/');
  const contentsOnly = pattern.endsWith('/') || named.length === 0;
  const segments = [...(atAnyDepth ? ['**'] : []), ...named, ...(contentsOnly ? ['**'] : [])];
  return {
    base,
    segments: segments.filter((segment, at) => segment !== '**' || segments[at - 1] !== '**'),
  };
}

/** The pattern's segments, and the same again for what lies below a folder that they name. */
export function withContents(segments: string[]): string[][] {
  return segments.at(-1) === '**' ? [segments] : [segments, [...segments, '**']];
}
