import { posix } from 'node:path';
import { effectiveFiles, type HarnessFiles } from '../../config-file.js';
import { listedRules } from '../rules/permission-lists.js';
import {
  globLiterals,
  globMatcher,
  matchesPieces,
  type Matcher,
} from '../../../lib/matching/expressions.js';
import {
  pathWithin,
  strictest,
  type PlainCall,
  type Predict,
  type PredictionSite,
  type Ruling,
} from './model.js';
import { simpleCommands } from './script.js';
import { shortlist } from '../../../lib/matching/shortlist.js';

// For the harnesses that are known from documentation alone. It does not say how a script is
// split, so each simple command is taken to be compared as typed.

/** One way in which a rule matches. A tool is written `server:tool`. */
export interface Pattern {
  kind: PlainCall['kind'];
  literals: string[];
  matches: Matcher;
}

export function wildcardPattern(kind: Pattern['kind'], wildcard: string): Pattern {
  const pieces = wildcard.split('*');
  return { kind, literals: pieces, matches: (text) => matchesPieces(pieces, text) };
}

/** These words, alone or followed by others. */
export function prefixPatterns(words: string): Pattern[] {
  return [words, `${words} *`].map((wildcard) => wildcardPattern('command', wildcard));
}

export function globPattern(kind: 'read' | 'edit', glob: string): Pattern {
  return { kind, literals: globLiterals(glob), matches: globMatcher(glob) };
}

export function patternPredictor(rules: [Pattern, Ruling][], site: PredictionSite): Predict {
  const candidates = shortlist(rules, ([{ literals }]) => literals);
  return (call) =>
    strictest(
      textsOf(call, site).flatMap((text) =>
        candidates(text)
          .filter(([{ kind, matches }]) => kind === call.kind && matches(text))
          .map(([, ruling]) => ruling),
      ),
    );
}

/** The rules of `permissions.deny` and `permissions.ask`, each with its patterns. */
export function listedPatterns(
  files: HarnessFiles,
  file: string,
  patternsOf: (tool: string, content: string) => Pattern[],
): [Pattern, Ruling][] {
  const settings = effectiveFiles(files).find(({ path }) => path === file)?.document?.value;
  return listedRules(settings).flatMap(({ effect, rule, path }) => {
    const [, tool = rule, content = ''] = /^(\w+)\((.+)\)$/s.exec(rule) ?? [];
    const ruling = { effect, spelling: rule, at: { file, path } };
    return patternsOf(tool, content).map((pattern): [Pattern, Ruling] => [pattern, ruling]);
  });
}

function textsOf(call: PlainCall, site: PredictionSite): string[] {
  if (call.kind === 'mcp') return [`${call.server}:${call.tool}`];
  if (call.kind === 'command') return simpleCommands(call.script).map(({ bareText }) => bareText);

  const path = posix.resolve(site.root, call.path);
  const inHome = pathWithin(site.home, path);
  return [path, pathWithin(site.root, path), inHome && `~/${inHome}`].flatMap((text) => text || []);
}
