import { posix } from 'node:path';
import { ignoreList, type IgnoreLine, type IgnoreList } from '../../lib/matching/ignore-list.js';
import { hostOf } from '../../model/meaning/hosts.js';
import type { Effect } from '../../model/rule.js';
import type { PathKind } from '../../model/subject.js';
import {
  pathWithin,
  strictest,
  type PredictionSite,
  type Predictor,
  type Ruling,
} from '../common/prediction/model.js';
import {
  piecesPattern,
  ruleLookup,
  starredPattern,
  type TextPattern,
} from '../common/prediction/patterns.js';
import { effectiveValue } from '../config-file.js';
import { SETTINGS } from './files.js';
import { viewOfScript } from './predict-shell.js';
import { sharedRules, type ClaudeRule } from './reading.js';
import { BUILT_IN_TOOLS, mcpRule, normalContent, normalSpelling } from './spelling.js';

type Lookup = (texts: string[]) => Ruling | undefined;

export const predict: Predictor = (files, site) => {
  const rules = effectiveValue(files, SETTINGS) === undefined ? [] : sharedRules(files);
  const lookups = (effect: Effect): Record<'tool' | 'command' | 'host' | PathKind, Lookup> => {
    const listed = rules.filter((rule) => rule.effect === effect);
    const [tool, command] = [ruleLookup(listed, toolPatterns), ruleLookup(listed, commandPatterns)];
    return {
      tool: (names) => tool(names)[0],
      command: (texts) => command(texts)[0],
      host: (hosts) => ruleLookup(listed, hostPatterns)(hosts)[0],
      read: pathLookup(listed, 'Read', site),
      edit: pathLookup(listed, 'Edit', site),
    };
  };
  const [deny, ask] = [lookups('deny'), lookups('ask')];
  const onTool = (name: string): Ruling | undefined => deny.tool([name]) ?? ask.tool([name]);

  return {
    command({ script }) {
      // Only a deny reaches the files that a command names.
      const { spellings, read, written } = viewOfScript(script, site);
      const denied = deny.command(spellings) ?? deny.read(read) ?? deny.edit(written);
      return strictest([onTool('Bash'), denied, ask.command(spellings)]);
    },
    read: ({ path }) => strictest([onTool('Read'), deny.read([path]), ask.read([path])]),
    // A file that may not be read may not be written either.
    edit: ({ path }) =>
      strictest([onTool('Edit'), deny.edit([path]), deny.read([path]), ask.edit([path])]),
    mcp: ({ server, tool }) => onTool(mcpRule(server, tool)),
    fetch({ url }) {
      const hosts = [hostOf(url) ?? ''];
      return strictest([onTool(BUILT_IN_TOOLS.web_fetch), deny.host(hosts), ask.host(hosts)]);
    },
    tool: ({ name }) => onTool(BUILT_IN_TOOLS[name]),
  };
};

/** A rule with no brackets names whole tools. */
function toolPatterns(rule: ClaudeRule): TextPattern[] {
  return rule.spelling.includes('(') ? [] : [starredPattern(normalSpelling(rule))];
}

function hostPatterns({ tool, content }: ClaudeRule): TextPattern[] {
  const [, host] = /^domain:(.+)/.exec(content ?? '') ?? [];
  return tool === BUILT_IN_TOOLS.web_fetch && host ? [starredPattern(host.toLowerCase())] : [];
}

function commandPatterns(rule: ClaudeRule): TextPattern[] {
  if (rule.tool !== 'Bash' || !rule.content) return [];

  const pieces = normalContent(rule)
    .split(/(?<!\\)\*/)
    .map((piece) => piece.replace(/\\([()*\\])/g, '$1'));
  const [words = '', rest] = pieces;
  // A closing ` *` also matches no further word, provided that it is the only star.
  const isPrefix = pieces.length === 2 && rest === '' && words.endsWith(' ');
  return (isPrefix ? [pieces, [words.slice(0, -1)]] : [pieces]).map(piecesPattern);
}

/** Path rules are gitignore lists, one for each way of anchoring, so `!` works only within one. */
function pathLookup(rules: ClaudeRule[], tool: string, site: PredictionSite): Lookup {
  const roots = { '//': '/', '~/': site.home, '/': site.root, '': site.root };

  const lists = Object.entries(roots).map(([anchor, root]): [string, IgnoreList<Ruling>] => {
    const lines = rules.flatMap((ruling): IgnoreLine<Ruling>[] => {
      const { line } = ruling;
      if (ruling.tool !== tool || line?.anchor !== anchor) return [];
      const pattern = (line.negates ? '!' : '') + (anchor ? '/' : '') + line.glob;
      return [{ pattern: pattern.replace(/(?<=.)\/\*\*$/, ''), ruling }];
    });
    return [root, ignoreList(lines, { ignoreCase: true })];
  });

  return (given) => {
    const paths = given.map((path) => posix.resolve(site.root, path));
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
