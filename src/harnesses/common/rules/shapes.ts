import type { Subject } from '../../../model/policy.js';

/** The kinds of rule that harnesses treat differently: the columns of the support matrix. */
export const SHAPES = [
  'command',
  'exact command',
  'read',
  'home read',
  'edit',
  'home edit',
  'mcp tool',
  'mcp pattern',
  'mcp server',
] as const;

export type Shape = (typeof SHAPES)[number];

/** A path rule that mixes project and home patterns has two. */
export function shapesOf(subject: Subject): Shape[] {
  if (subject.kind === 'command') return [subject.exact ? 'exact command' : 'command'];
  if (subject.kind === 'mcp') return [mcpShape(subject.tool)];
  const shapes = subject.patterns.map((pattern): Shape =>
    pattern.startsWith('~/') ? `home ${subject.kind}` : subject.kind,
  );
  return [...new Set(shapes)];
}

export function mcpShape(tool: string): 'mcp tool' | 'mcp pattern' | 'mcp server' {
  if (/^\*+$/.test(tool)) return 'mcp server';
  return tool.includes('*') ? 'mcp pattern' : 'mcp tool';
}
