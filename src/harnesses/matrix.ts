import type { HarnessId } from '../model/harness-ids.js';
import type { Support } from '../model/level.js';
import { emptyPolicy } from '../model/policy.js';
import type { Effect, Rule } from '../model/rule.js';
import { defaultRuleName, type Subject, type SubjectKind } from '../model/subject.js';
import { guardedSupport, type GuardWiring } from './common/guard.js';
import { ruleCompiler } from './common/rules/dialect.js';
import type { RuleShape } from './common/rules/shapes.js';
import { supported } from './common/unsupported.js';
import type { HarnessFiles } from './config-file.js';
import { evidenceFor, ruleCells, type EvidenceMark } from './evidence.js';
import type { Harness } from './harness.js';

/** What one harness does with one kind of rule. */
export interface MatrixCell extends Support, EvidenceMark {
  harness: HarnessId;
  effect: Effect;
  subject: SubjectKind;
  shape: RuleShape;
}

const SERVER = 'github';
const PUSH: Subject<'command'> = { kind: 'command', words: [['git'], ['push']], exact: false };

/** What a rule states, apart from its effect. */
type Sample = Pick<Rule, 'subject'> & Partial<Rule>;

const SAMPLES: Record<RuleShape, Sample> = {
  command: { subject: PUSH },
  'exact command': { subject: { ...PUSH, exact: true } },
  read: { subject: { kind: 'read', patterns: ['secrets/**'] } },
  'home read': { subject: { kind: 'read', patterns: ['~/.ssh/**'] } },
  edit: { subject: { kind: 'edit', patterns: ['infra/**'] } },
  'home edit': { subject: { kind: 'edit', patterns: ['~/.zshrc'] } },
  'mcp tool': { subject: { kind: 'mcp', server: SERVER, tool: 'delete_repo' } },
  'mcp pattern': { subject: { kind: 'mcp', server: SERVER, tool: 'delete_*' } },
  'mcp server': { subject: { kind: 'mcp', server: SERVER, tool: '*' } },
  fetch: { subject: { kind: 'fetch', hosts: ['example.com'] } },
  'any fetch': { subject: { kind: 'fetch', hosts: ['*'] } },
  'tool web_search': { subject: { kind: 'tool', name: 'web_search' } },
  'tool web_fetch': { subject: { kind: 'tool', name: 'web_fetch' } },
  'tool subagent': { subject: { kind: 'tool', name: 'subagent' } },
  wildcard: { subject: { ...PUSH, words: [['aws'], ['*'], ['delete-*']] } },
  assignment: { subject: { ...PUSH, variables: [['HUSKY=0']] } },
  pipe: { subject: { ...PUSH, words: [['sh']], fedBy: [[['curl']]] } },
  containing: { subject: { ...PUSH, words: [['psql']], containing: ['drop table'] } },
  'absolute path': { subject: { kind: 'read', patterns: ['//srv/app/.env'] } },
  outside: { subject: { kind: 'edit', patterns: ['//**'], outside: true } },
  deleting: { subject: { kind: 'edit', patterns: ['data/'], deleting: true } },
  except: { subject: { ...PUSH, except: [['--dry-run']] } },
};

export const SHAPES = Object.keys(SAMPLES) as RuleShape[];

const NO_FILES: HarnessFiles = { all: [], value: () => undefined, exists: () => false };

/** The compiler itself answers, on a sample rule of each kind, so the matrix cannot go stale. */
export function matrixOf(harness: Harness): MatrixCell[] {
  return cellsOf(harness, undefined);
}

/** The same with `guard = true`. */
export function guardedMatrixOf(harness: Harness): MatrixCell[] {
  return cellsOf(harness, supported(harness.guard));
}

function cellsOf(harness: Harness, guard: GuardWiring | undefined): MatrixCell[] {
  const compileRule = ruleCompiler(harness.rules, {
    policy: emptyPolicy([harness.id]),
    files: NO_FILES,
    prefix: '',
    servers: new Map(harness.servers.tables(NO_FILES).map((table) => [SERVER, table])),
    wrote: () => false,
  });

  return SHAPES.flatMap((shape) =>
    (['deny', 'ask'] as const).map((effect): MatrixCell => {
      const rule = { ...sampleRule(effect, SAMPLES[shape].subject), ...SAMPLES[shape] };
      const { support: native } = compileRule(rule);
      const guarded = guard && guardedSupport({ rule, support: native }, guard, 'required');
      return {
        harness: harness.id,
        effect,
        subject: rule.subject.kind,
        shape,
        ...(guarded ?? native),
        ...evidenceFor(harness.id, ruleCells(rule, guarded !== undefined)),
      };
    }),
  );
}

/** A rule that no policy states, to ask a harness about. */
export function sampleRule(effect: Effect, subject: Subject): Rule {
  const name = defaultRuleName(effect, subject);
  return { name, effect, subject, blocks: [], passes: [], origin: { file: '' } };
}
