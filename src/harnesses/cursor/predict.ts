import { posix } from 'node:path';
import type { PathKind } from '../../model/subject.js';
import {
  byCall,
  pathWithin,
  type PlainCall,
  type Predictor,
  type Ruling,
} from '../common/prediction/model.js';
import {
  documentedPredictor,
  globPattern,
  ofTool,
  prefixPatterns,
  starredPattern,
  type TextPattern,
} from '../common/prediction/patterns.js';
import { ignoreFile } from '../common/rules/ignore-file.js';
import { effectiveValue } from '../config-file.js';
import { CLI_JSON, IGNORE_FILE } from './files.js';
import { ruleset, shellParts } from './reading.js';

export const predict: Predictor = (files, site) => {
  const isLoaded = effectiveValue(files, CLI_JSON) !== undefined;
  const denies = ruleset(files).filter(({ effect }) => isLoaded && effect === 'deny');
  const listed = documentedPredictor(denies, site, {
    command: ofTool('Shell', shellPatterns),
    read: ofTool('Read', (glob) => [globPattern(glob)]),
    edit: ofTool('Write', (glob) => [globPattern(glob)]),
    mcp: ofTool('Mcp', (name) => [starredPattern(name)]),
    fetch: ofTool('WebFetch', (host) => [starredPattern(host)]),
    tool: ofTool('WebFetch', (host) => (host === '*' ? [starredPattern('web_fetch')] : [])),
  });

  const ignored = ignoreFile(files, IGNORE_FILE);
  const onPath = (call: PlainCall<PathKind>): Ruling | undefined => {
    const path = pathWithin(site.root, posix.resolve(site.root, call.path));
    return byCall(listed, call) ?? (path ? ignored(path) : undefined);
  };
  return { ...listed, read: onPath, edit: onPath };
};

/** `git` takes any arguments, and `git:push *` holds a pattern for them. Several words start a command. */
function shellPatterns(content: string): TextPattern[] {
  const { program, args = '*' } = shellParts(content) ?? {};
  if (program === undefined) return prefixPatterns(content.replace(/[ :]\*$/, ''));
  return args === '*' ? prefixPatterns(program) : [starredPattern(`${program} ${args}`)];
}
