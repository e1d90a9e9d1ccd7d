import { rememberedFor } from '../../lib/collections/remembered.js';
import { ruleIndex, rulesOverlap, takesIn } from './precedence.js';
import { bareTool, type PermissionKey, type PermissionRule } from './ruleset.js';

/** The last match wins, so an ask written after the project's own deny would soften that deny. */
export type AskPlacement =
  /** The project already denies, or asks for, all of it. */
  | { kind: 'needless' }
  /** It can be written, with these denies said again after it. */
  | { kind: 'possible'; restated: PermissionKey[] }
  /** It overlaps a deny that has exceptions, and no order keeps both. */
  | { kind: 'impossible'; deny: PermissionRule };

/** What the rules after a deny leave of it. */
interface Remainder {
  exceptions: PermissionRule[];
  isCancelled: boolean;
}

/** `theirs` is the merged rules without those that checkrein maintains. */
export function askPlacer(theirs: PermissionRule[]): (ask: PermissionKey) => AskPlacement {
  const positions = new Map(theirs.map((rule, position) => [rule, position]));
  const positionOf = (rule?: PermissionRule): number => (rule && positions.get(rule)) ?? -1;
  const deniesNear = ruleIndex(theirs.filter(({ effect }) => effect === 'deny'));
  const softerNear = ruleIndex(theirs.filter(({ effect }) => effect !== 'deny'));

  const standingOf = rememberedFor((deny: PermissionRule): Remainder => {
    const exceptions = softerNear(deny).filter(
      (rule) => positionOf(rule) > positionOf(deny) && rulesOverlap(rule, deny),
    );
    return { exceptions, isCancelled: exceptions.some((rule) => takesIn(rule, deny)) };
  });

  return (ask) => {
    const restated: PermissionKey[] = [];
    let carved: PermissionRule | undefined;
    const softenedAt = positionOf(softerNear(ask).find((rule) => takesIn(rule, ask)));

    for (const deny of deniesNear(ask).reverse()) {
      if (positionOf(deny) < softenedAt || !rulesOverlap(deny, ask)) continue;
      const { exceptions, isCancelled } = standingOf(deny);
      if (isCancelled) continue;

      const reopens = (rule: PermissionRule): boolean =>
        rule.effect === 'allow' && rulesOverlap(rule, ask);
      if (takesIn(deny, ask) && !exceptions.some(reopens)) return { kind: 'needless' };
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
