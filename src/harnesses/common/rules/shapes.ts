import { modifierAnswers, type Modifier, type Rule } from '../../../model/rule.js';
import {
  byKind,
  type PathKind,
  type PerKind,
  type Subject,
  type SubjectKind,
  type ToolName,
} from '../../../model/subject.js';
import { isEveryHost } from './support.js';

/** The kinds of rule that harnesses treat differently: the columns of the support matrix. */
export type RuleShape =
  | Exclude<SubjectKind, 'mcp' | 'tool'>
  | 'exact command'
  | `home ${PathKind}`
  | `mcp ${'tool' | 'pattern' | 'server'}`
  | 'any fetch'
  | `tool ${ToolName}`
  | (typeof MODIFIER_SHAPES)[Modifier];

const MODIFIER_SHAPES = {
  wildcard: 'wildcard',
  variables: 'assignment',
  fedBy: 'pipe',
  containing: 'containing',
  absolute: 'absolute path',
  outside: 'outside',
  deleting: 'deleting',
  except: 'except',
} as const satisfies Record<Modifier, string>;

const SUBJECT_SHAPES: PerKind<RuleShape[]> = {
  command: ({ exact }) => [exact ? 'exact command' : 'command'],
  read: pathShapes,
  edit: pathShapes,
  mcp: ({ tool }) => [mcpShape(tool)],
  fetch: (subject) => [isEveryHost(subject) ? 'any fetch' : 'fetch'],
  tool: ({ name }) => [`tool ${name}`],
};

/** A path rule that mixes project and home patterns has two, and each modifier adds one. */
export function shapesOf(rule: Rule): RuleShape[] {
  return byKind(SUBJECT_SHAPES, rule.subject).concat(
    modifierAnswers<RuleShape>(MODIFIER_SHAPES, rule),
  );
}

function pathShapes({ kind, patterns }: Subject<PathKind>): RuleShape[] {
  const shapes = patterns.map((path): RuleShape => (path.startsWith('~/') ? `home ${kind}` : kind));
  return [...new Set(shapes)];
}

export function mcpShape(tool: string): 'mcp tool' | 'mcp pattern' | 'mcp server' {
  if (/^\*+$/.test(tool)) return 'mcp server';
  return tool.includes('*') ? 'mcp pattern' : 'mcp tool';
}
