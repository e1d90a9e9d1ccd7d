import { expandHome, locate, resolvePath } from '../lib/portable-path.js';
import type { Action, Site } from '../model/meaning/actions.js';
import { ruleFinder } from '../model/meaning/matcher.js';
import type { Subject } from '../model/subject.js';
import type { Call, GuardRule, Match, Rulebook, Verdict } from './model.js';
import { actionsOfScript } from './shell/walk.js';

/** What the rules say of some calls, in no harness in particular. Throws `Unjudgeable`. */
export function judge(calls: Call[], rulebook: Rulebook, site: Site): Verdict | undefined {
  const rules = [...rulebook.rules, ...protections(rulebook)];
  const rulesMatching = ruleFinder(rules, site);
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

/** No harness has a rule of its own for these, so only the hook can stop such a call. */
function protections({ protectedPaths }: Rulebook): GuardRule[] {
  const subjects: Subject[] = [
    { kind: 'edit', patterns: protectedPaths.map((path) => `/${path}`) },
    { kind: 'command', words: [['checkrein'], ['remove']], exact: false },
  ];
  const reason =
    'It would change the rules that hold for coding agents here, which is for a person to decide.';
  return subjects.map((subject) => ({
    name: 'protect the policy',
    effect: 'ask',
    subject,
    reason,
  }));
}

export function actionsOf(call: Call, site: Site): Action[] {
  const located = (path: string): string => locate(site.cwd, expandHome(path, site.home));
  switch (call.kind) {
    case 'command': {
      const cwd = resolvePath(site.cwd, call.folder ?? '.');
      return actionsOfScript(call.script, call.dialect ?? 'posix', { ...site, cwd });
    }
    case 'read':
    case 'search':
      return [{ kind: 'read', path: located(call.path), reach: 'contents' }];
    case 'edit':
      return [{ kind: 'edit', path: located(call.path), reach: 'contents' }];
    case 'mcp':
      return [call];
  }
}
