import { nativeServers } from '../../harnesses/common/servers/tables.js';
import { quoted } from '../../lib/text/quoted.js';
import { isSerious, type AccessChange } from '../../model/access.js';
import type { Project } from '../../plan/project/model.js';
import type { Weakening } from '../comparison/weakenings.js';
import type { UnlocatedFinding } from '../examination/findings.js';
import { rulebookShifts } from './guard-rules.js';
import { publicRow, toRows, type Reached, type Row } from './rows.js';
import { differences } from './server-shifts.js';
import { surveyShifts } from './survey.js';

export interface AccessComparison {
  /** Worst first. */
  access: AccessChange[];
  /** The `access-widened` findings. */
  drafts: UnlocatedFinding[];
}

/** What agents can do after a change, against before. `weakenings` are those of the policy. */
export function compareAccess(
  before: Project,
  after: Project,
  weakenings: Weakening[],
): AccessComparison {
  const isCompared =
    before.mode !== 'audit' && before.problems.length + after.problems.length === 0;
  const guarded = after.compiled.entries.filter(({ purpose }) => purpose.kind === 'guard');
  const harnesses = guarded.flatMap(({ harness }) => harness ?? []);
  const native = [
    ...surveyShifts(before, after, isCompared).map((shift) =>
      isCompared ? shift : adopted(shift, before, after),
    ),
    ...rulebookShifts(before, after).map((shift) => ({ ...shift, harnesses })),
  ];

  // The agents' own files say more of a server than the policy does. Of the rest they say less.
  const reported = new Set(weakenings.flatMap(({ server }) => server ?? []));
  const shifts = native.flatMap((shift): Reached[] => {
    if (!shift.isStated) return [shift];
    if (shift.server !== undefined) return [{ ...shift, isStated: reported.has(shift.server) }];
    const isReported = weakenings.some(({ rule, server }) => !rule && !server);
    return isReported && shift.direction === 'widened' ? [] : [{ ...shift, isStated: false }];
  });
  const described = new Set(shifts.flatMap(({ server, isStated }) => (isStated ? server : [])));
  const stated = weakenings
    .filter(({ server }) => server === undefined || !described.has(server))
    .map((weakening) => asShift(weakening, before, after));

  const rows = toRows([...shifts, ...stated], [after.workspace, before.workspace], 'may now');
  return {
    access: rows.map(publicRow),
    drafts: rows.filter((row) => isSerious(row) && !row.isStated).map(warningOf),
  };
}

/** A first policy gives every agent the servers that one of them had, which brings no new code. */
function adopted(shift: Reached, before: Project, after: Project): Reached {
  const stated = after.policy.servers.find(({ name }) => name === shift.server);
  if (!stated || !shift.isStated) return shift;
  const wasThere = before.setups
    .flatMap(nativeServers)
    .some(
      ({ reading: { connection } }) =>
        connection &&
        connection.enabled !== false &&
        differences(stated.name, connection, stated).every(({ risk }) => risk === 'low'),
    );
  return wasThere ? { ...shift, risk: 'low', note: 'The project had that server already.' } : shift;
}

function asShift(weakening: Weakening, before: Project, after: Project): Reached {
  const { message, at, harness, server, hook, rule } = weakening;
  const isNewHook = after.policy.hooks.some(({ name, origin }) => name === hook && origin === at);
  return {
    direction: 'widened',
    risk: server !== undefined || isNewHook ? 'high' : 'medium',
    harnesses: harness ? [harness] : (after.mode === 'audit' ? before : after).policy.harnesses,
    may: '',
    sentence: message,
    before: rule ?? null,
    after: null,
    at,
    isStated: true,
  };
}

function warningOf({ message, before, after, at, harnesses, server }: Row): UnlocatedFinding {
  const value = (text: string | null): string => (text === null ? 'nothing' : quoted(text));
  const isShown = [before, after].every((text) => text === null || message.includes(quoted(text)));
  return {
    check: 'access-widened',
    harness: harnesses.length === 1 ? harnesses[0] : undefined,
    server,
    at,
    message: isShown ? message : `${message} Before: ${value(before)}. After: ${value(after)}.`,
    repair: 'Have a reviewer confirm that this is intended. If it is not, undo it.',
    // Its line may hold a credential that only the row's own masking knows.
    unquoted: true,
  };
}
