import type { HarnessId } from '../model/harness-ids.js';
import type { Evidence } from '../model/report.js';
import type { Rule } from '../model/rule.js';
import { shapesOf } from './common/rules/shapes.js';
import { TESTED_CELLS, TESTED_VERSIONS } from './tested.js';
import { rememberedFor } from '../lib/collections/remembered.js';

export interface EvidenceMark {
  evidence: Evidence;
  version?: string;
}

export function evidenceFor(harness: HarnessId, cells: string[]): EvidenceMark {
  const isTested = cells.every((cell) => TESTED_CELLS[cell]?.includes(harness));
  return isTested
    ? { evidence: 'tested', version: TESTED_VERSIONS[harness] }
    : { evidence: 'documented' };
}

export function ruleCells(rule: Rule, guarded: boolean): string[] {
  return cellsOf(rule)[guarded ? 'guarded' : 'native'];
}

const cellsOf = rememberedFor((rule: Rule) => {
  const native = shapesOf(rule).map((shape) => `${rule.effect} ${shape}`);
  return { native, guarded: native.map((cell) => `guarded ${cell}`) };
});
