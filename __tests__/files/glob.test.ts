import { expect, test } from '@jest/globals';
import picomatch from 'picomatch';
import { diskWorkspace } from '../../src/files/workspace/disk.js';
import { expandGlob } from '../../src/files/workspace/glob.js';
import { folder } from '../support/repository.js';

const NAMES = ['.a.toml', 'a', 'a.json', 'a.toml', 'a1.toml', 'ab.toml', 'b.toml', 'b.tomlx'];

test.each([
  '*',
  '*.toml',
  '.*',
  'a*l',
  '*.{toml,json}',
  '{a,b}.toml',
  'a{,b}.*',
  '{a,b}*{l,x}',
  'a?.toml',
  '[ab].*',
  'a{1..3}.toml',
])('%s names what picomatch says, whether or not that is loaded for it', (pattern) => {
  const { root } = folder(Object.fromEntries(NAMES.map((name) => [name, ''])));
  const wanted = NAMES.filter((name) => picomatch.isMatch(name, pattern, { dot: true }));
  expect(wanted).not.toEqual([]);
  expect(expandGlob(diskWorkspace(root), pattern)).toEqual(wanted);
});
