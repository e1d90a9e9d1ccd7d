import { emptyPolicy, type Effect, type Rule, type Subject } from '../model/policy.js';
import { guardedSupport } from './common/guard/support.js';
import type { GuardWiring } from './common/guard/wiring.js';
import { SHAPES, type Shape } from './common/rules/shapes.js';
import type { HarnessFiles } from './config-file.js';
import { evidenceFor, ruleCells, type EvidenceMark } from './evidence.js';
import type { Harness } from './harness.js';
import type { HarnessId } from '../model/harness-ids.js';
import type { Support } from '../model/level.js';

/** What one harness does with one kind of rule. */
export interface MatrixCell extends Support, EvidenceMark {
  harness: HarnessId;
  effect: Effect;
  subject: Subject['kind'];
  shape: Shape;
}

const SERVER = 'github';

const SAMPLES: Record<Shape, Subject> = {
  command: { kind: 'command', words: [['git'], ['push']], exact: false },
  'exact command': { kind: 'command', words: [['git'], ['push']], exact: true },
  read: { kind: 'read', patterns: ['secrets/**'] },
  'home read': { kind: 'read', patterns: ['~/.ssh/**'] },
  edit: { kind: 'edit', patterns: ['infra/**'] },
  'home edit': { kind: 'edit', patterns: ['~/.zshrc'] },
  'mcp tool': { kind: 'mcp', server: SERVER, tool: 'delete_repo' },
  'mcp pattern': { kind: 'mcp', server: SERVER, tool: 'delete_*' },
  'mcp server': { kind: 'mcp', server: SERVER, tool: '*' },
};

const NO_FILES: HarnessFiles = { all: [], value: () => undefined, exists: () => false };

/** The compiler itself answers, on a sample rule of each kind, so the matrix cannot go stale. */
export function matrixOf(harness: Harness): MatrixCell[] {
  return cellsOf(harness, undefined);
}

/** The same with `guard = true`. */
export function guardedMatrixOf(harness: Harness): MatrixCell[] {
  return cellsOf(harness, harness.guard);
}

function cellsOf(harness: Harness, guard: GuardWiring | undefined): MatrixCell[] {
  const compileRule = harness.rules.compiler({
    policy: emptyPolicy([harness.id]),
    files: NO_FILES,
    prefix: '',
    servers: new Map(harness.servers.tables(NO_FILES).map((table) => [SERVER, table])),
    wrote: () => false,
  });

  return SHAPES.flatMap((shape) =>
    (['deny', 'ask'] as const).map((effect): MatrixCell => {
      const subject = SAMPLES[shape];
      const rule: Rule = {
        name: shape,
        effect,
        subject,
        blocks: [],
        passes: [],
        origin: { file: '' },
      };
      const { support: native } = compileRule(rule);
      const support = guard ? guardedSupport({ rule, support: native }, guard, 'required') : native;
      const evidence = evidenceFor(harness.id, ruleCells(rule, guard !== undefined));
      return { harness: harness.id, effect, subject: subject.kind, shape, ...support, ...evidence };
    }),
  );
}
