import fs from 'node:fs';
import path from 'node:path';
import { expect } from '@jest/globals';
import { format, resolveConfig } from 'prettier';
import { ROOT } from './repository.js';

/**
 * Asserts that a generated file of the project holds `content`, as the formatter would leave it.
 * With UPDATE_GENERATED=1 it writes the file first. `npm run generate` does that for every test
 * file whose name ends in `generated.test.ts`.
 */
export async function expectGenerated(file, content) {
  const filepath = path.join(ROOT, file);
  const formatted = await format(content, { ...(await resolveConfig(filepath)), filepath });

  if (process.env.UPDATE_GENERATED === '1') {
    fs.mkdirSync(path.dirname(filepath), { recursive: true });
    fs.writeFileSync(filepath, formatted);
  }
  expect(fs.readFileSync(filepath, 'utf8')).toBe(formatted);
}
