import type { HarnessId } from '../model/harness-ids.js';
import type { Evidence } from '../model/report.js';
import type { Rule } from '../model/rule.js';
import { shapesOf } from './common/rules/shapes.js';
import { TESTED } from './tested.js';

export interface EvidenceMark {
  evidence: Evidence;
  version?: string;
}

export function evidenceFor(harness: HarnessId, cells: string[]): EvidenceMark {
  const run = TESTED[harness];
  if (!run || !cells.every((cell) => run.cells.includes(cell))) return { evidence: 'documented' };
  return { evidence: 'tested', version: run.version };
}

export function ruleCells(rule: Rule, guarded: boolean): string[] {
  const mode = guarded ? 'guarded ' : '';
  return shapesOf(rule).map((shape) => `${mode}${rule.effect} ${shape}`);
}
