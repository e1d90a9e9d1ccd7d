import type { Format } from '../documents/model.js';

const FORMATS: [RegExp, Format][] = [
  [/\.jsonc?$/, 'json'],
  [/\.toml$/, 'toml'],
  [/\.rules$/, 'starlark'],
  [/\.mdc?$/, 'frontmatter'],
];

/** How to parse a file, going by its name. Undefined for a script or anything else. */
export function formatOf({ file, text }: FileText): Format | undefined {
  if (file.endsWith('.lock')) return text.trimStart().startsWith('{') ? 'json' : 'toml';
  return FORMATS.find(([pattern]) => pattern.test(file))?.[1];
}

export interface FileText {
  file: string;
  text: string;
}
