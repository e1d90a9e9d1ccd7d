import { matchesWildcard } from '../../../lib/matching/wildcard.js';
import type { AuditContext } from './model.js';

/** What a path from the root evidently means, when the project has nothing at that very path. */
export interface MeantPath {
  path: string;
  differsBy: 'depth' | 'letter case';
}

/** `named` may be one name with stars, or any path without. */
export function meantPath(named: string, context: AuditContext): MeantPath | undefined {
  const { files, names, isMissing } = context;
  const isPattern = named.includes('*');
  if (/[?[{\\]|^[~/$]|^\*+$|\.\./.test(named) || (isPattern && named.includes('/')))
    return undefined;
  const within = (folder: string): string | undefined => {
    const name = isPattern ? names(folder).find((one) => matchesWildcard(named, one)) : named;
    const path = folder === '' ? name : `${folder}/${name}`;
    return name !== undefined && path !== undefined && files.exists(path) ? path : undefined;
  };

  const [first = '', ...rest] = named.split('/');
  const twin = names('').find((name) => name.toLowerCase() === first.toLowerCase());
  if (twin !== undefined && !names('').includes(first)) {
    return { path: [twin, ...rest].join('/'), differsBy: 'letter case' };
  }
  if (within('') !== undefined) return undefined;

  const path = context.subfolders([named]).map(within).find(Boolean);
  // A folder that git ignores, such as `dist`, may simply not have been built at the root.
  const isUnbuilt = path !== undefined && names(path).length > 0 && !isMissing(`${named}/x`);
  return path === undefined || isUnbuilt ? undefined : { path, differsBy: 'depth' };
}

export function whyMissed({ path, differsBy }: MeantPath): string {
  return differsBy === 'depth'
    ? `it matches only at the root, where there is no such file, so ${path} stays open`
    : `letter case counts, so ${path} stays open`;
}
