import { parsePathPattern, type PathPattern } from '../../model/path-pattern.js';
import type { Action, FileAction, GuardRule, RunAction, Site } from '../model.js';
import { segmentsOf } from '../paths.js';
import { commandMatcher, programOf } from './command.js';
import { matchesMcp } from './mcp.js';
import { pathMatcher } from './path.js';
import { PROTECT_FILES } from './protection.js';

/** Gives the rules that match an action. A call pays only for the kinds of rule that it meets. */
export function ruleFinder(
  rules: GuardRule[],
  protectedPaths: string[],
  site: Site,
): (action: Action) => GuardRule[] {
  let forCommand: ReturnType<typeof commandFinder> | undefined;
  let forFile: ReturnType<typeof fileFinder> | undefined;

  return (action) => {
    if (action.kind === 'mcp') {
      return rules.filter(({ subject }) => subject.kind === 'mcp' && matchesMcp(subject, action));
    }
    if (action.kind === 'run') return (forCommand ??= commandFinder(rules, site))(action);
    return (forFile ??= fileFinder(rules, protectedPaths, site))(action);
  };
}

function commandFinder(rules: GuardRule[], site: Site): (action: RunAction) => GuardRule[] {
  const byProgram = new Map<string, GuardRule[]>();
  rules.forEach((rule) => {
    if (rule.subject.kind !== 'command') return;
    rule.subject.words[0]?.forEach((name) => {
      const program = programOf(name);
      if (!byProgram.get(program)?.push(rule)) byProgram.set(program, [rule]);
    });
  });

  return ({ words }) => {
    const candidates = byProgram.get(programOf(words[0] ?? ''));
    if (!candidates) return [];
    const matches = commandMatcher(words, site.home);
    return candidates.filter(({ subject }) => subject.kind === 'command' && matches(subject));
  };
}

function fileFinder(
  rules: GuardRule[],
  protectedPaths: string[],
  site: Site,
): (action: FileAction) => GuardRule[] {
  const matcherFor = pathMatcher(site);
  const parsed = new Map<string, PathPattern>();
  const patternOf = (text: string): PathPattern => {
    const pattern = parsed.get(text) ?? parsePathPattern(text);
    parsed.set(text, pattern);
    return pattern;
  };

  return (action) => {
    const { mayMatch, matches } = matcherFor(action);
    return rules.filter((rule) => {
      if (rule.subject.kind !== action.kind) return false;
      if (rule !== PROTECT_FILES) {
        return rule.subject.patterns.some((text) => mayMatch(text) && matches(patternOf(text)));
      }
      return protectedPaths.some(
        (path) => mayMatch(path) && matches({ base: 'project', segments: segmentsOf(path) }),
      );
    });
  };
}
