import type { HarnessVerdict } from '../../checks/explain/explanation.js';

type Row = Pick<HarnessVerdict, 'harness' | 'evidence'>;

/** The agents of one line of a table, with a star on each that was not tested. */
export function markedIds(rows: Row[]): string {
  return rows
    .map(({ harness, evidence }) => harness + (evidence === 'tested' ? '' : '*'))
    .join(', ');
}

/** What the star means, if the table has one. */
export function evidenceNote(rows: Row[]): string[] {
  const isTested = rows.every(({ evidence }) => evidence === 'tested');
  return isTested ? [] : ["* From the agent's documentation, and not tested."];
}
