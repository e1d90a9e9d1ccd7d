import { bareTool, ruleIndex, rulesOverlap, takesIn, type PermissionRule } from './ruleset.js';
import type { Target } from './spelling.js';

/** The last match wins, so an ask written after the project's own deny would soften that deny. */
export type AskPlacement =
  /** The project already denies, or asks for, all of it. */
  | { kind: 'needless' }
  /** It can be written, with these denies said again after it. */
  | { kind: 'possible'; restated: Target[] }
  /** It overlaps a deny that has exceptions, and no order keeps both. */
  | { kind: 'impossible'; deny: PermissionRule };

/** `theirs` is the merged rules without those that checkrein maintains. */
export function askPlacer(theirs: PermissionRule[]): (ask: Target) => AskPlacement {
  const positions = new Map(theirs.map((rule, position) => [rule, position]));
  const related = ruleIndex(theirs);
  const overlapping = (target: Target, after?: number): PermissionRule[] =>
    related(target, after)
      .filter((rule) => rulesOverlap(rule, target))
      .reverse();

  return (ask) => {
    const restated: Target[] = [];
    let carved: PermissionRule | undefined;

    for (const deny of overlapping(ask).filter(({ action }) => action === 'deny')) {
      const exceptions = overlapping(deny, positions.get(deny)).filter(
        ({ action }) => action !== 'deny',
      );
      if (exceptions.some((rule) => takesIn(rule, ask) || takesIn(rule, deny))) continue;

      const isReopened = exceptions.some(
        (rule) => rule.action === 'allow' && rulesOverlap(rule, ask),
      );
      if (takesIn(deny, ask) && !isReopened) return { kind: 'needless' };
      if (exceptions.length > 0) carved = deny;
      // An MCP ask names its tools in the key. Any other deny is said again for this tool alone.
      restated.push({
        tool: ask.tool.includes('*') ? bareTool(deny.tool) : ask.tool,
        pattern: deny.pattern,
      });
    }
    return carved ? { kind: 'impossible', deny: carved } : { kind: 'possible', restated };
  };
}
