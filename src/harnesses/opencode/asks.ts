import { firstOf, ruleIndex, rulesOverlap, takesIn } from './rule-index.js';
import { bareTool, type PermissionKey, type PermissionRule } from './ruleset.js';

/** The last match wins, so an ask written after the project's own deny would soften that deny. */
export type AskPlacement =
  /** The project already denies, or asks for, all of it. */
  | { kind: 'needless' }
  /** It can be written, with these denies said again after it. */
  | { kind: 'possible'; restated: PermissionKey[] }
  /** It overlaps a deny that has exceptions, and no order keeps both. */
  | { kind: 'impossible'; deny: PermissionRule };

/** `theirs` is the merged rules without those that checkrein maintains. */
export function askPlacer(theirs: PermissionRule[]): (ask: PermissionKey) => AskPlacement {
  const denies = ruleIndex(theirs, ({ effect }) => effect === 'deny');
  const softer = ruleIndex(theirs, ({ effect }) => effect !== 'deny');
  const allows = ruleIndex(theirs, ({ effect }) => effect === 'allow');

  return (ask) => {
    const restated: PermissionKey[] = [];
    let carved: PermissionRule | undefined;
    const [softenedAt] = softer.lastCover(ask) ?? [];

    for (const [position, deny] of [...denies.overlapping(ask, softenedAt)].reverse()) {
      const isCancelled = softer.lastCover(deny, position) !== undefined;
      if (isCancelled) continue;

      const reopens = (allow: PermissionRule): boolean => rulesOverlap(allow, deny);
      if (takesIn(deny, ask) && !firstOf(allows.overlapping(ask, position), reopens))
        return { kind: 'needless' };
      if (firstOf(softer.overlapping(deny, position))) carved = deny;
      // An MCP ask names its tools in the key. Any other deny is said again for this tool alone.
      restated.push({
        tool: ask.tool.includes('*') ? bareTool(deny.tool) : ask.tool,
        pattern: deny.pattern,
      });
    }
    return carved ? { kind: 'impossible', deny: carved } : { kind: 'possible', restated };
  };
}
