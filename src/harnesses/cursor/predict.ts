import { posix } from 'node:path';
import {
  globPattern,
  listedPatterns,
  patternPredictor,
  prefixPatterns,
  wildcardPattern,
  type Pattern,
} from '../common/prediction/documented.js';
import { ignoreFile } from '../common/rules/ignore-file.js';
import { pathWithin, type Predictor } from '../common/prediction/model.js';
import { CLI_JSON, IGNORE_FILE } from './files.js';

export const predict: Predictor = (files, site) => {
  const denies = listedPatterns(files, CLI_JSON, patternsOf).filter(
    ([, { effect }]) => effect === 'deny',
  );
  const listed = patternPredictor(denies, site);
  const ignored = ignoreFile(files, IGNORE_FILE);

  return (call) => {
    const path = 'path' in call && pathWithin(site.root, posix.resolve(site.root, call.path));
    return listed(call) ?? (path ? ignored(path) : undefined);
  };
};

function patternsOf(tool: string, content: string): Pattern[] {
  switch (tool) {
    case 'Shell':
      return shellPatterns(content);
    case 'Read':
      return [globPattern('read', content)];
    case 'Write':
      return [globPattern('edit', content)];
    case 'Mcp':
      return [wildcardPattern('mcp', content)];
    default:
      return [];
  }
}

/** `git` takes any arguments, and `git:push *` holds a pattern for them. */
function shellPatterns(content: string): Pattern[] {
  const [, program = '', args = '*'] = /^([^\s:]+)(?::(.*))?$/s.exec(content) ?? [];
  if (program === '') return [];
  return args === '*'
    ? prefixPatterns(program)
    : [wildcardPattern('command', `${program} ${args}`)];
}
