import { canonical } from '../../files/documents/value.js';
import { ACCESS } from '../../harnesses/access-dialects.js';
import { RULES, type Powers, type Role } from '../../harnesses/common/access/model.js';
import type { Harness } from '../../harnesses/harness.js';
import { isAmong } from '../../lib/collections/name-table.js';
import { quoted } from '../../lib/text/quoted.js';
import type { Project } from '../../plan/project/model.js';
import { grantShifts } from './grant-shifts.js';
import { guardedBy } from './guard-rules.js';
import { launchShifts } from './launch-shifts.js';
import type { Ownership } from './ownership.js';
import { permitShifts, type PermitOptions } from './permit-shifts.js';
import { powersOf, type Reading } from './reading.js';
import { digestOf, scriptsNamedBy } from './scripts.js';
import { serverShifts } from './server-shifts.js';
import { targetOf } from './server-target.js';
import { paired, type Shift } from './shift.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { once, remembered, rememberedForPair } from '../../lib/collections/remembered.js';

/** One agent in one version of the project. */
export interface Side extends Reading {
  project: Project;
  ours: Ownership;
}

/** The project's own source, or what is built from it, changes with most pull requests. */
const PRODUCT_CODE = /(?:^|\/)(?:src|dist|build|lib)\/|^package\.json/;

export function agentShifts(harness: Harness, before: Side, after: Side): Shift[] {
  const { runsUnruled, builtInRoles } = ACCESS[harness.id];
  // A listing has no earlier rules, and so no default to fall back to.
  const isListing = before.project === after.project;
  const options = { runsUnruled: runsUnruled && !isListing, guarded: guardedBy(harness.id, after) };
  const compare = (was: Powers, is: Powers, isRole: boolean): Shift[] => [
    ...ruleShifts(was, is, isRole ? [before.powers, after.powers] : [], options),
    ...grantShifts(was.grants, is.grants),
    ...launchShifts(
      { launches: was.launches, workspace: before.project.workspace, ours: before.ours },
      { launches: is.launches, workspace: after.project.workspace, ours: after.ours },
    ),
    ...serverShifts(
      was.servers,
      is.servers,
      (name) =>
        after.project.compiled.servers.find(
          (wanted) => wanted.harness === harness.id && wanted.server.name === name,
        )?.server,
    ),
    ...serverScripts(was, is, before, after),
  ];

  const { pairs, gone, added } = paired(before.roles, after.roles, [
    ({ file, name }) => `${file} ${name}`,
    ({ name }) => name,
    fingerprintOf,
  ]);
  // A role that comes or goes takes its limits with it, and only what it grants is a change.
  const alone = (role: Role, direction: Shift['direction']): Shift[] => {
    const [none, its] = [powersOf(), powersOf(role)];
    const shifts = direction === 'widened' ? compare(none, its, true) : compare(its, none, true);
    const isLasting = isAmong(role.name, builtInRoles);
    return inRole(
      role,
      shifts.filter((one) => isLasting || one.direction === direction),
      after,
    );
  };
  return [
    ...unreadShifts(before, after),
    ...compare(before.powers, after.powers, false).map((one) => withCause(one, before, after)),
    ...pairs.flatMap(([was, is]) => inRole(is, compare(powersOf(was), powersOf(is), true), after)),
    ...added.flatMap((role) => alone(role, 'widened')),
    ...gone.flatMap((role) => alone(role, 'narrowed')),
  ];
}

/** A file that cannot be compared could grant anything. */
function unreadShifts(before: Side, after: Side): Shift[] {
  return [...after.unread]
    .filter(([file, digest]) => before.unread.get(file) !== digest)
    .map(([file]) => ({
      direction: 'widened',
      risk: 'high',
      may: `do whatever ${quoted(file)} grants`,
      note: 'checkrein cannot read it: it is too large, nested too deep or not UTF-8.',
      before: null,
      after: null,
      at: { file },
    }));
}

function ruleShifts(was: Powers, is: Powers, outer: Powers[], options: PermitOptions): Shift[] {
  const mechanisms = new Set([...Object.keys(was.permits), ...Object.keys(is.permits)]);
  return [...mechanisms].flatMap((mechanism) => {
    // A role is compared under the agent's rules as they are now, whose own changes have their rows.
    const inherited = outer[1]?.permits[mechanism];
    return permitShifts(
      { permits: was.permits[mechanism] ?? [], inherited },
      { permits: is.permits[mechanism] ?? [], inherited },
      mechanism === RULES ? options : {},
    );
  });
}

/** Equal for a role that was only renamed. */
function fingerprintOf(role: Role): string {
  const { permits, grants, launches, servers } = powersOf(role);
  return canonical([
    Object.values(permits).flatMap((all) => all.map((one) => `${one.effect} ${one.spelling}`)),
    grants.map(({ shown }) => shown),
    launches.map(({ text }) => text),
    servers.map(({ name }) => name),
  ]);
}

function inRole({ kind, name, file }: Role, shifts: Shift[], { ours }: Side): Shift[] {
  return shifts.map((shift) => ({
    ...shift,
    // Nearly every skill names the tool that reads files.
    risk: shift.after?.toLowerCase() === 'read' ? 'low' : shift.risk,
    may: `${shift.may}, in the ${kind} ${quoted(name)}`,
    isHook: false,
    isStated: shift.at.file === file && ours.isCompiledFile(file),
  }));
}

function withCause(shift: Shift, before: Side, after: Side): Shift {
  const file = shift.lost?.file ?? shift.at.file;
  if (before.ignored.has(file) === after.ignored.has(file)) return shift;
  const note = after.ignored.has(file)
    ? `${quoted(file)} has a fault, and is ignored.`
    : `${quoted(file)} had a fault, and was ignored.`;
  return { ...shift, note };
}

/** A server's command may be a script of the repository, which is where its package is chosen. */
function serverScripts(was: Powers, is: Powers, before: Side, after: Side): Shift[] {
  const former = once(
    () => new Set(was.servers.map(({ connection }) => targetOf(connection).identity)),
  );
  const changedBy = changedScripts(before.project.workspace, after.project.workspace);
  return is.servers.flatMap(({ name, connection }) => {
    const { identity, command } = targetOf(connection);
    if (command === undefined) return [];
    return changedBy(command)
      .filter((file) => !after.ours.isReleased(file) && former().has(identity))
      .map((file): Shift => {
        const may = `run changed code in ${quoted(file)} as the MCP server ${quoted(name)}`;
        return { direction: 'widened', risk: 'high', may, before: null, after: null, at: { file } };
      });
  });
}

/** Prepares to give the files of a command's scripts that have changed. Agents share most commands. */
const changedScripts = rememberedForPair((before: Workspace, after: Workspace) =>
  remembered((command) =>
    scriptsNamedBy(after, command).flatMap((script) => {
      if (PRODUCT_CODE.test(script.file)) return [];
      const now = digestOf(after, script);
      return now === undefined || now === digestOf(before, script) ? [] : script.file;
    }),
  ),
);
