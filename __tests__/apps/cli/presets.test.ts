import { expect, test } from '@jest/globals';
import { parse } from 'smol-toml';
import { folder } from '../../support/repository.js';

test('`presets` lists them, and prints one as a policy', () => {
  const project = folder();
  expect(project.run('presets').stdout).toMatch(/^git +\d+ +losing work/m);
  const { policy } = parse(project.run('presets', 'git').stdout);
  const { presets } = JSON.parse(project.run('presets', 'git', '--format', 'json').stdout);
  expect(presets).toMatchObject([{ name: 'git', rules: policy.rules }]);
  expect(project.run('presets', 'gti').status).toBe(2);
});
