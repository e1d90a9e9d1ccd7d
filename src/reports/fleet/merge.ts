import { groupsOf } from '../../lib/collections/group-by.js';
import { blankStanding, type Fleet, type Standing, type State, STATES } from './model.js';

/** One row a repository, worst first. An expected repository needs both a report and a policy. */
export function fleetOf(standings: Standing[], expected: string[] = []): Fleet {
  const wanted = new Map(expected.map((name) => [keyOf(name), name]));
  const reported = new Set(standings.map(({ repository }) => keyOf(repository)));
  const silent = [...wanted].filter(([key]) => !reported.has(key));

  const repositories = groupsOf(standings, ({ repository }) => keyOf(repository))
    .map(combined)
    .map((row) =>
      row.state === 'no-policy' && wanted.has(keyOf(row.repository))
        ? { ...row, fails: true }
        : row,
    )
    .concat(silent.map(([, name]) => blankStanding(name, 'no-report')))
    .sort(worstFirst);

  const totals = STATES.map((state) => [
    state,
    repositories.filter((row) => row.state === state).length,
  ]);
  return {
    version: 1,
    status: repositories.some(({ fails }) => fails) ? 'findings' : 'clean',
    totals: Object.fromEntries(totals) as Record<State, number>,
    repositories,
    shared: versionsIn(repositories),
  };
}

/** GitHub ignores case in a repository's name. */
function keyOf(repository: string): string {
  return repository.toLowerCase();
}

function worstFirst(a: Standing, b: Standing): number {
  const byState = STATES.indexOf(a.state) - STATES.indexOf(b.state);
  return byState || (keyOf(a.repository) < keyOf(b.repository) ? -1 : 1);
}

/** A repository can have a report for each project. A clean one must not hide the others. */
function combined(group: [Standing, ...Standing[]]): Standing {
  const parts = distinct(group.sort(worstFirst));
  return {
    ...group[0],
    fails: parts.some(({ fails }) => fails),
    errors: parts.reduce((sum, { errors }) => sum + errors, 0),
    warnings: parts.reduce((sum, { warnings }) => sum + warnings, 0),
    checks: distinct(parts.flatMap(({ checks }) => checks)),
    shared: distinct(parts.flatMap(({ shared }) => shared)),
    accepted: distinct(parts.flatMap(({ accepted }) => accepted)),
  };
}

function distinct<Item>(items: Item[]): Item[] {
  return groupsOf(items, (item) => item).map(([first]) => first);
}

function versionsIn(repositories: Standing[]): Fleet['shared'] {
  const pins = repositories.flatMap(({ repository, shared }) =>
    shared.map((version) => ({ repository, version })),
  );
  return groupsOf(pins, ({ version }) => version)
    .map((group) => ({ ...group[0].version, repositories: group.map((pin) => pin.repository) }))
    .sort((a, b) => b.repositories.length - a.repositories.length);
}
