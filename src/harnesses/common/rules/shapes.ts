import { modifierAnswers, type Modifier, type Rule } from '../../../model/rule.js';
import {
  byKind,
  type PathKind,
  type PerKind,
  type Subject,
  type SubjectKind,
} from '../../../model/subject.js';

/** The kinds of rule that harnesses treat differently: the columns of the support matrix. */
export type RuleShape =
  | Exclude<SubjectKind, 'mcp'>
  | 'exact command'
  | `home ${PathKind}`
  | `mcp ${'tool' | 'pattern' | 'server'}`
  // oxlint-disable-next-line typescript/no-redundant-type-constituents -- empty while no rule has a modifier
  | Modifier;

const MODIFIER_SHAPES: { [Field in Modifier]: Field } = {};

const SUBJECT_SHAPES: PerKind<RuleShape[]> = {
  command: ({ exact }) => [exact ? 'exact command' : 'command'],
  read: pathShapes,
  edit: pathShapes,
  mcp: ({ tool }) => [mcpShape(tool)],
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
