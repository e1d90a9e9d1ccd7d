import { parsePathPattern, type PathPattern } from '../policy/path-pattern.js';
import type { Action, Call, GuardRule, Match, Rulebook, Site, Verdict } from './model.js';
import { expandHome, locate, resolvePath, segmentsOf } from './paths.js';
import { commandMatcher } from './rules/command.js';
import { matchesMcp } from './rules/mcp.js';
import { pathMatcher } from './rules/path.js';
import { PROTECT_FILES, PROTECT_FROM_REMOVAL } from './rules/protection.js';
import { actionsOfScript } from './shell/walk.js';

/** What the rules say of some calls, in no harness in particular. Throws `Unjudgeable`. */
export function judge(calls: Call[], rulebook: Rulebook, site: Site): Verdict | undefined {
  const rules = [...rulebook.rules, PROTECT_FILES, PROTECT_FROM_REMOVAL];
  const testFor = ruleTests(rulebook, site);
  const matches = calls.flatMap((call) =>
    actionsOf(call, site).flatMap((action) =>
      rules.filter(testFor(action)).map((rule): Match => ({ rule, call, action })),
    ),
  );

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

function ruleTests(
  rulebook: Rulebook,
  site: Site,
): (action: Action) => (rule: GuardRule) => boolean {
  const protectedPaths = rulebook.protectedPaths.map((path): PathPattern => ({
    base: 'project',
    segments: segmentsOf(path),
  }));
  const parsed = new Map([[PROTECT_FILES, protectedPaths]]);
  const patternsOf = (rule: GuardRule, spelt: string[]): PathPattern[] => {
    const patterns = parsed.get(rule) ?? spelt.map(parsePathPattern);
    parsed.set(rule, patterns);
    return patterns;
  };
  let matcherFor: ReturnType<typeof pathMatcher> | undefined;

  return (action) => {
    if (action.kind === 'mcp') {
      return ({ subject }) => subject.kind === 'mcp' && matchesMcp(subject, action);
    }
    if (action.kind === 'run') {
      const matches = commandMatcher(action.words, site.home);
      return ({ subject }) => subject.kind === 'command' && matches(subject);
    }
    const matches = (matcherFor ??= pathMatcher(site))(action);
    return (rule) =>
      rule.subject.kind === action.kind && patternsOf(rule, rule.subject.patterns).some(matches);
  };
}
