import { expandHome, locate, resolvePath } from '../lib/portable-path.js';
import type { Action, Site } from '../model/meaning/actions.js';
import { hostOf } from '../model/meaning/hosts.js';
import { ruleFinder } from '../model/meaning/matcher.js';
import type { Subject } from '../model/subject.js';
import type { Call, GuardRule, Match, Rulebook, Verdict } from './model.js';
import { filesMatching } from './programs/filters.js';
import { reads } from './programs/step.js';
import { contextOf } from './shell/context.js';
import { openScope } from './shell/scope.js';
import { actionsOfScript } from './shell/walk.js';

/** A call, and one of the things that it comes down to. */
export type Deed = Omit<Match, 'rule'>;

/** Throws `Unjudgeable`. */
export function deedsOf(calls: Call[], site: Site): Deed[] {
  return calls.flatMap((call) => {
    const onWindows = isOnWindows(call);
    return actionsOf(call, site).map((action) => ({
      call,
      action: onWindows && 'path' in action ? { ...action, onWindows } : action,
    }));
  });
}

/** Also where Node is not Windows's own, as under WSL, and the call is written for Windows. */
function isOnWindows(call: Call): boolean {
  if (process.platform === 'win32') return true;
  if (call.kind !== 'command') return 'path' in call && /\\|^[a-z]:/i.test(call.path);
  const { dialect, script } = call;
  return (
    dialect === 'powershell' ||
    (script.includes('\\') && /[\s"'](?:[a-z]:|\.{1,2})\\[\w.]/i.test(script))
  );
}

export function matchesAmong(rules: GuardRule[], deeds: Deed[], site: Site): Match[] {
  const rulesMatching = ruleFinder(rules, site);
  return deeds.flatMap((deed) => rulesMatching(deed.action).map((rule) => ({ rule, ...deed })));
}

/** What the rules say of some calls, in no harness in particular. Throws `Unjudgeable`. */
export function judge(calls: Call[], rulebook: Rulebook, site: Site): Verdict | undefined {
  return verdictOn(deedsOf(calls, site), rulebook, site);
}

export function verdictOn(deeds: Deed[], rulebook: Rulebook, site: Site): Verdict | undefined {
  const own = protections(rulebook);
  const rules = [...rulebook.rules, ...own];
  // New owners or permissions leave the policy as it is, as long as it can still be read.
  const matches = matchesAmong(rules, deeds, site).filter(
    ({ rule, action }) => !(action.kind === 'edit' && action.keepsUsable && own.includes(rule)),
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
      return reads([located(call.path)]);
    case 'search': {
      const roots = [located(call.path)];
      const context = contextOf(openScope(site), '');
      return reads([...roots, ...filesMatching(roots, call.filter ? [call.filter] : [], context)]);
    }
    case 'edit':
      return [{ kind: 'edit', path: located(call.path), reach: 'contents' }];
    case 'fetch': {
      const host = hostOf(call.url);
      const use: Action = { kind: 'tool', name: 'web_fetch' };
      return host === undefined ? [use] : [use, { kind: 'fetch', host }];
    }
    case 'mcp':
    case 'tool':
      return [call];
  }
}
