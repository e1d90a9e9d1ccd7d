/**
 * A rule's path pattern, with the gitignore-like shorthands spelt out. It matches a path when its
 * segments match that path or one of the path's parent folders.
 */
export interface PathPattern {
  /** `disk` is the top of the file system. */
  base: 'project' | 'home' | 'disk';
  /**
   * From the base. `**` stands for any number of folders, and as the last segment for anything
   * below. `*` and `?` stay inside a segment. Every other character is literal, and case matters.
   */
  segments: string[];
}

/** It takes two slashes, since in a .gitignore and in Claude Code one stands for the project. */
export function isAbsolutePattern(pattern: string): boolean {
  return pattern.startsWith('//');
}

export function baseOf(pattern: string): PathPattern['base'] {
  if (isAbsolutePattern(pattern)) return 'disk';
  return pattern.startsWith('~/') ? 'home' : 'project';
}

export function parsePathPattern(pattern: string): PathPattern {
  const base = baseOf(pattern);
  const named = pattern
    .slice(base === 'home' ? 2 : 0)
    .split('/')
    .filter((segment) => segment !== '' && segment !== '.')
    .map((segment) => (segment === '**' ? segment : segment.replace(/\*+/g, '*')));

  // No source may start a pattern with one `/`. It marks one that was anchored in one of `folders`.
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
