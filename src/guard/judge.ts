import type { Action, Call, Match, Rulebook, Site, Verdict } from './model.js';
import { expandHome, locate, resolvePath } from './paths.js';
import { ruleFinder } from './rules/finder.js';
import { PROTECT_FILES, PROTECT_FROM_REMOVAL } from './rules/protection.js';
import { actionsOfScript } from './shell/walk.js';

/** What the rules say of some calls, in no harness in particular. Throws `Unjudgeable`. */
export function judge(calls: Call[], rulebook: Rulebook, site: Site): Verdict | undefined {
  const rules = [...rulebook.rules, PROTECT_FILES, PROTECT_FROM_REMOVAL];
  const rulesMatching = ruleFinder(rules, rulebook.protectedPaths, site);
  const matches = calls.flatMap((call) =>
    actionsOf(call, site).flatMap((action) =>
      rulesMatching(action).map((rule): Match => ({ rule, call, action })),
    ),
  );

  if (matches.length === 0) return undefined;

  const matched = new Set(matches.map(({ rule }) => rule));
  const applying = rules.filter((rule) => matched.has(rule));
  const rule = applying.find(({ effect }) => effect === 'deny') ?? applying[0];
  if (!rule) return undefined;
  const { effect } = rule;
  return { effect, rule, matches: matches.filter((match) => match.rule.effect === effect) };
}

export function actionsOf(call: Call, site: Site): Action[] {
  if (call.kind === 'mcp') return [call];
  if (call.kind === 'command') {
    const cwd = resolvePath(site.cwd, call.folder ?? '.');
    return actionsOfScript(call.script, call.dialect ?? 'posix', { ...site, cwd });
  }
  const path = locate(site.cwd, expandHome(call.path, site.home));
  if (call.kind === 'edit') return [{ kind: 'edit', path, reach: 'contents' }];
  return [{ kind: 'read', path, reach: 'contents' }];
}
