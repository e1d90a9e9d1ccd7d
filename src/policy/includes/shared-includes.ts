import type { Place } from '../../files/documents/model.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import type { SourceFile } from '../checkrein-file.js';
import { readFields } from '../forms/fields.js';
import { filesUsed, follow, startWalk, type Walk } from './walk.js';
import { LIMITS } from '../limits.js';
import {
  GRANT_KINDS,
  type Floor,
  type GrantKind,
  type SharedInclude,
  type SharedPin,
} from '../../model/policy.js';
import { joinedProtections, protectionRows } from '../../model/protections.js';
import { pathInside } from '../paths.js';
import { copyFolder, SHARED_INCLUDE } from './shared-source.js';
import { placeOf, readEach, refuse, within, type SourceSpot } from '../forms/spot.js';

export const NOT_FETCHED = {
  message: 'This shared policy has not been fetched yet.',
  repair: 'Run `checkrein update`, then commit `.checkrein/` and `checkrein.lock`.',
};

const GRANTS: Record<GrantKind, (file: SourceFile) => unknown> = {
  servers: (file) => file.servers?.length,
  hooks: (file) => file.hooks?.length,
  skills: (file) => file.skills?.length || file.tools?.length || file.indexSkill,
  contracts: (file) => file.contracts?.length,
  exceptions: (file) => file.acceptances?.length || file.protections?.maskExcept.size,
};

/** Reads the copy of each shared policy that the walk met, and adds its contents to the walk. */
export function followShared(walk: Walk, pins: SharedPin[]): SharedInclude[] {
  const excess = walk.remote[LIMITS.sharedPolicies];
  if (excess) {
    refuse(excess, {
      message: `The policy passes the limit of ${LIMITS.sharedPolicies} shared policies here.`,
      repair: 'Name several files of one repository with a pattern in `path`.',
    });
  }

  const includes = new Map<string, SharedInclude>();
  for (const spot of walk.remote.slice(0, LIMITS.sharedPolicies)) {
    const [include] = readEach([spot], () => readSharedInclude(spot, pins));
    if (!include) continue;

    if (includes.has(include.folder)) {
      refuse(spot, {
        message: 'This shared policy is included twice.',
        repair: 'Keep the one include whose `ref` you want to follow.',
      });
    } else {
      includes.set(include.folder, withCopy(walk, spot, include));
    }
  }
  return [...includes.values()];
}

function readSharedInclude(spot: SourceSpot, pins: SharedPin[]): SharedInclude | undefined {
  const { git, ref, path: written, allow = [] } = readFields(spot, SHARED_INCLUDE) ?? {};
  const path = written && pathInside(within(spot, 'path'), written);
  if (!git || !ref || !path) return undefined;

  const folder = copyFolder({ git, path });
  const pin = pins.find((pinned) => pinned.ref === ref && copyFolder(pinned) === folder);
  const origin = placeOf(spot);
  const unread = { drifted: [], rules: [], protections: [], floors: [] };
  return { git, ref, path, allow, folder, ...(pin && { pin }), ...unread, origin };
}

function withCopy(walk: Walk, spot: SourceSpot, include: SharedInclude): SharedInclude {
  const { workspace } = walk;
  if (!include.pin && workspace.kind(include.folder) === undefined) {
    refuse(spot, NOT_FETCHED);
    return include;
  }

  const copy = readCopy(workspace, include, include.origin);
  const drifted = include.pin ? driftedFiles(copy, include.pin) : [];
  for (const [real, file] of copy.sources) walk.sources.set(real, file);

  const refused = grantsOf(copy).filter((grant) => !include.allow.includes(grant));
  // What is wrong in an edited copy is the edit, and `file-drifted` reports that.
  if (drifted.length === 0) {
    for (const problem of copy.problems) walk.problems.push(problem);
    refuseGrants(spot, include, refused);
  }

  for (const file of copy.files) {
    const { rules, guard, choices } = file;
    walk.files.push(refused.length > 0 ? { rules, guard, choices } : file);
  }
  const rules = copy.files.flatMap((file) => file.rules ?? []).map((rule) => rule.name);
  const protections = joinedProtections(copy.files.flatMap((file) => file.protections ?? []));
  return {
    ...include,
    drifted,
    rules: [...new Set(rules)],
    protections: protectionRows(protections),
    floors: floorsOf(copy),
  };
}

export function floorsOf({ files }: Walk): Floor[] {
  return files.flatMap(({ floor }) => floor ?? []);
}

/** The kinds that a shared policy brings, of those that need the including line's consent. */
export function grantsOf({ files }: Walk): GrantKind[] {
  return GRANT_KINDS.filter((grant) => files.some(GRANTS[grant]));
}

/** Reads the shared policy at `path` below `folder`. Its includes may not leave that folder. */
export function readCopy(
  workspace: Workspace,
  { folder, path }: Pick<SharedInclude, 'folder' | 'path'>,
  { file, path: keys = [] }: Place,
): Walk {
  const copy = { ...startWalk(workspace, folder), isShared: true };
  follow(copy, { file, path: [...keys, 'path'], value: path, problems: copy.problems }, folder);

  for (const nested of copy.remote) {
    refuse(nested, {
      message: 'A shared policy cannot include a policy of another repository.',
      repair:
        "Remove this in the shared policy's own repository, and include both in the project's `checkrein.toml`.",
    });
  }
  return copy;
}

function driftedFiles(copy: Walk, pin: SharedPin): string[] {
  const pinned = new Map(Object.entries(pin.files));
  return [...new Set([...pinned.keys(), ...filesUsed(copy)])].filter((file) => {
    const read = copy.workspace.bytes(file);
    return read.status !== 'read' || fingerprint(read.content) !== pinned.get(file);
  });
}

function refuseGrants(spot: SourceSpot, { allow }: SharedInclude, refused: GrantKind[]): void {
  if (refused.length === 0) return;
  const needed = [...allow, ...refused].map((grant) => `"${grant}"`).join(', ');
  refuse(spot, {
    message: `A shared policy may only add restrictions, and this one brings ${refused.join(' and ')}.`,
    repair: `If you trust its publisher with that, put \`allow = [${needed}]\` in this include.`,
  });
}
