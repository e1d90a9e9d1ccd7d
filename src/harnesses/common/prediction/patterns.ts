import { posix } from 'node:path';
import {
  globLiterals,
  globMatcher,
  matchesPieces,
  type Matcher,
} from '../../../lib/matching/expressions.js';
import { shortlist } from '../../../lib/matching/shortlist.js';
import { hostOf } from '../../../model/meaning/hosts.js';
import type { SubjectKind } from '../../../model/subject.js';
import type { Permission } from '../rules/native-subject.js';
import { pathWithin, strictest, type Predict, type PredictionSite, type Ruling } from './model.js';
import { simpleCommands } from './script.js';

/** One way in which a rule matches a text. */
export interface TextPattern {
  /** Pieces that every matching text holds. */
  literals: string[];
  matches: Matcher;
}

/** The pieces between a pattern's stars. */
export function piecesPattern(pieces: string[]): TextPattern {
  return { literals: pieces, matches: (text) => matchesPieces(pieces, text) };
}

export function starredPattern(wildcard: string): TextPattern {
  return piecesPattern(wildcard.split('*'));
}

/** These words, alone or followed by others. */
export function prefixPatterns(words: string): TextPattern[] {
  return [words, `${words} *`].map(starredPattern);
}

export function globPattern(glob: string): TextPattern {
  return { literals: globLiterals(glob), matches: globMatcher(glob) };
}

/** The patterns in the content of one tool's rules. */
export function ofTool(
  name: string,
  patternsOf: (content: string) => TextPattern[],
): (rule: Permission) => TextPattern[] {
  return ({ tool, content }) => (tool === name && content ? patternsOf(content) : []);
}

/** Prepares to list, text by text, the rules that match. */
export function ruleLookup<Native>(
  rules: Native[],
  patternsOf: (rule: Native) => TextPattern[],
): (texts: string[]) => Native[] {
  const candidates = shortlist(
    rules.flatMap((rule) => patternsOf(rule).map((pattern) => ({ rule, pattern }))),
    ({ pattern }) => pattern.literals,
  );
  return (texts) =>
    texts.flatMap((text) =>
      candidates(text)
        .filter(({ pattern }) => pattern.matches(text))
        .map(({ rule }) => rule),
    );
}

/**
 * For the harnesses that are known from documentation alone. It does not say how a script is split,
 * so each simple command is taken to be compared as typed. A tool is matched as `server:tool`, and a
 * fetch by its host. A kind that has no patterns has no rules.
 */
export function documentedPredictor<Native extends Ruling>(
  rules: Native[],
  site: PredictionSite,
  patterns: Partial<Record<SubjectKind, (rule: Native) => TextPattern[]>>,
): Predict {
  const judge = <Call>(kind: SubjectKind, textsOf: (call: Call) => string[]) => {
    const lookup = ruleLookup(rules, patterns[kind] ?? (() => []));
    return (call: Call): Ruling | undefined => strictest(lookup(textsOf(call)));
  };
  return {
    command: judge('command', ({ script }) =>
      simpleCommands(script).map(({ bareText }) => bareText),
    ),
    read: judge('read', ({ path }) => pathSpellings(path, site)),
    edit: judge('edit', ({ path }) => pathSpellings(path, site)),
    mcp: judge('mcp', ({ server, tool }) => [`${server}:${tool}`]),
    fetch: judge('fetch', ({ url }) => [hostOf(url) ?? '']),
    tool: judge('tool', ({ name }) => [name]),
  };
}

function pathSpellings(given: string, site: PredictionSite): string[] {
  const path = posix.resolve(site.root, given);
  const inHome = pathWithin(site.home, path);
  return [path, pathWithin(site.root, path), inHome && `~/${inHome}`].flatMap((text) => text || []);
}
