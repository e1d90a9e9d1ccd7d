import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@jest/globals';
import Ajv from 'ajv';
import addFormats from 'ajv-formats';
import { parse } from 'smol-toml';
import { expectGenerated } from '../support/generated.js';
import { ROOT } from '../support/repository.js';
import { policySchema } from './json-schema.js';
import { HEAD, load, manifest, rule } from './support.js';

const validate = addFormats(new Ajv({ strictTypes: false })).compile(policySchema());
const isValid = (source) => validate(JSON.parse(JSON.stringify(parse(source))));

const examplesIn = (page) =>
  [...fs.readFileSync(path.join(ROOT, page), 'utf8').matchAll(/^```toml\n([^]*?)^```/gm)].map(
    ([, example]) => (/^harnesses = /m.test(example.split('\n[')[0]) ? example : HEAD + example),
  );

/** What the examples name. */
const PROJECT = {
  'packages/app/index.js': '',
  '.agents/skills/review/SKILL.md': '',
  'policies/infra/tuff.toml': manifest('policy', rule('edit = ["infra/"]')),
  'teams/payments.toml': rule('read = ["ledger/"]'),
  '.agents/buddy-agent-harness/mcp.toml': '[servers.files]\ncommand = "files"',
};

test('schema/checkrein.schema.json is current', async () => {
  await expectGenerated('schema/checkrein.schema.json', JSON.stringify(policySchema(), null, 2));
});

test.each(examplesIn('docs/policy.md'))('example %# of the manual loads and is valid', (source) => {
  expect(load(source, PROJECT).problems).toEqual([]);
  expect(isValid(source)).toBe(true);
});

test.each(examplesIn('docs/shared-policies.md'))(
  'shared example %# lacks only its copy',
  (source) => {
    const { problems } = load(source, PROJECT);
    expect(problems.filter(({ text }) => !text.includes('has not been fetched'))).toEqual([]);
    expect(isValid(source)).toBe(true);
  },
);

test.each([
  rule('read = ["a"]', 'allow'),
  rule('read = ["a"]\nedit = ["a"]'),
  rule('mcp = "github"'),
  'gaurd = true',
  '[servers.a]\nargs = []',
  '[servers.a]\ncommand = "a"\nenv = { A = 1 }',
  '[[hooks]]\nevent = "stop"',
  '[[accept]]\ncheck = "policy-weakened"\nrule = "a"\nreason = "r"',
  'include = [{ git = "ext::helper", ref = "v1", path = "a.toml" }]',
])('the schema refuses %j, as the loader does', (source) => {
  expect(load(HEAD + source).problems).not.toEqual([]);
  expect(isValid(HEAD + source)).toBe(false);
});
