import type { Format } from './model.js';

const FORMATS: [RegExp, Format][] = [
  [/\.(?:jsonc?|lock)$/, 'json'],
  [/\.toml$/, 'toml'],
  [/\.rules$/, 'starlark'],
  [/\.mdc?$/, 'frontmatter'],
  [/(?:^|\/)\.\w+(?:ignore|attributes)$/, 'lines'],
];

/** The format that a file's name implies. */
export function formatOf(file: string): Format | undefined {
  return FORMATS.find(([pattern]) => pattern.test(file))?.[1];
}
