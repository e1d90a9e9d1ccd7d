import {
  globPattern,
  listedPatterns,
  patternPredictor,
  prefixPatterns,
  wildcardPattern,
  type Pattern,
} from '../common/prediction/documented.js';
import type { Predictor } from '../common/prediction/model.js';
import { CONFIG } from './files.js';

export const predict: Predictor = (files, site) =>
  patternPredictor(listedPatterns(files, CONFIG, patternsOf), site);

function patternsOf(tool: string, content: string): Pattern[] {
  if (tool === 'Exec') return prefixPatterns(content);
  if (tool === 'Read') return [globPattern('read', content)];
  if (tool === 'Write') return [globPattern('edit', content)];

  // A star is documented only for all of a server's tools.
  const [, server, name] = /^mcp__([^*]+?)__(\*|[^*]+)$/.exec(tool) ?? [];
  return server ? [wildcardPattern('mcp', `${server}:${name}`)] : [];
}
