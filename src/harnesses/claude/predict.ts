import { posix } from 'node:path';
import type { Effect } from '../../model/policy.js';
import { matchesPieces } from '../../lib/matching/expressions.js';
import { ignoreList, type IgnoreLine, type IgnoreList } from '../../lib/matching/ignore-list.js';
import {
  pathWithin,
  strictest,
  type PredictionSite,
  type Predictor,
  type Ruling,
} from '../common/prediction/model.js';
import { shortlist } from '../../lib/matching/shortlist.js';
import { listedRules } from '../common/rules/permission-lists.js';
import { effectiveFiles } from '../config-file.js';
import { SETTINGS } from './files.js';
import { viewOfScript } from './predict-shell.js';
import { mcpName, normalise } from './spelling.js';

type Lookup = (...texts: string[]) => Ruling | undefined;

export const predict: Predictor = (files, site) => {
  const settings = effectiveFiles(files).find(({ path }) => path === SETTINGS);
  const rules = listedRules(settings?.document?.value).map(({ effect, rule, path }): Ruling => ({
    effect,
    spelling: rule,
    at: { file: SETTINGS, path },
  }));
  const lookups = (effect: Effect): Record<'tool' | 'command' | 'read' | 'edit', Lookup> => {
    const listed = rules.filter((rule) => rule.effect === effect);
    return {
      tool: wildcardLookup(listed, toolPatterns),
      command: wildcardLookup(listed, commandPatterns),
      read: pathLookup(listed, 'Read', site),
      edit: pathLookup(listed, 'Edit', site),
    };
  };
  const [deny, ask] = [lookups('deny'), lookups('ask')];
  const onTool = (name: string): Ruling | undefined => deny.tool(name) ?? ask.tool(name);

  return (call) => {
    if (call.kind === 'mcp') return onTool(`mcp__${mcpName(call.server)}__${mcpName(call.tool)}`);
    if (call.kind === 'command') {
      // Only a deny reaches the files that a command names.
      const { spellings, read, written } = viewOfScript(call.script, site);
      const denied = deny.command(...spellings) ?? deny.read(...read) ?? deny.edit(...written);
      return strictest([onTool('Bash'), denied, ask.command(...spellings)]);
    }
    const path = posix.resolve(site.root, call.path);
    if (call.kind === 'read') return strictest([onTool('Read'), deny.read(path), ask.read(path)]);
    // A file that may not be read may not be written either.
    return strictest([onTool('Edit'), deny.edit(path), deny.read(path), ask.edit(path)]);
  };
};

function contentOf(rule: string, tool: string): string | undefined {
  const isOfTool = rule.startsWith(`${tool}(`) && rule.endsWith(')');
  return (isOfTool && rule.slice(tool.length + 1, -1)) || undefined;
}

/** A rule with no brackets names whole tools. */
function toolPatterns(rule: string): string[][] {
  return rule.includes('(') ? [] : [normalise(rule).split('*')];
}

/** Each pattern is given as the pieces between its stars. */
function commandPatterns(rule: string): string[][] {
  const content = contentOf(normalise(rule), 'Bash');
  if (content === undefined) return [];

  const pieces = content.split(/(?<!\\)\*/).map((piece) => piece.replace(/\\([()*\\])/g, '$1'));
  const [words = '', rest] = pieces;
  // A closing ` *` also matches no further word, provided that it is the only star.
  const isPrefix = pieces.length === 2 && rest === '' && words.endsWith(' ');
  return isPrefix ? [pieces, [words.slice(0, -1)]] : [pieces];
}

function wildcardLookup(rules: Ruling[], patternsOf: (rule: string) => string[][]): Lookup {
  const candidates = shortlist(
    rules.flatMap((ruling) => patternsOf(ruling.spelling).map((pieces) => ({ ruling, pieces }))),
    ({ pieces }) => pieces,
  );
  return (...texts) => {
    for (const text of texts) {
      const found = candidates(text).find(({ pieces }) => matchesPieces(pieces, text));
      if (found) return found.ruling;
    }
    return undefined;
  };
}

/** Path rules are gitignore lists, one for each way of anchoring, so `!` works only within one. */
function pathLookup(rules: Ruling[], tool: string, site: PredictionSite): Lookup {
  const roots = { '//': '/', '~/': site.home, '/': site.root, '': site.root };
  const anchorOf = (content: string): string => /^(?:\/\/|~\/|\/|)/.exec(content)?.[0] ?? '';

  const lists = Object.entries(roots).map(([anchor, root]): [string, IgnoreList<Ruling>] => {
    const lines = rules.flatMap((ruling): IgnoreLine<Ruling>[] => {
      const content = contentOf(ruling.spelling, tool);
      if (content === undefined || anchorOf(content) !== anchor) return [];
      const pattern = anchor ? `/${content.slice(anchor.length)}` : content.replace(/^\.\//, '');
      return [{ pattern: pattern.replace(/(?<=.)\/\*\*$/, ''), ruling }];
    });
    return [root, ignoreList(lines, { ignoreCase: true })];
  });

  return (...paths) => {
    for (const path of new Set(paths.flatMap((path) => [path, site.files.realPath(path)]))) {
      for (const [root, list] of lists) {
        const relative = pathWithin(root, path);
        const ruling = relative && list(relative);
        if (ruling) return ruling;
      }
    }
    return undefined;
  };
}
