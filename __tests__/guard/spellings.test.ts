// Each file of fixtures/guard holds `rule` lines, followed by scripts that the rule must `stop` or
// let `pass`. A rule in braces is in the language of a policy.
// In a script, ⏎ is a line break and {root} is the project's folder.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { parse } from 'smol-toml';
import { readRules } from '../../src/policy/tables/rules.js';
import { ROOT } from '../support/repository.js';
import { command, paths, sampleProject, verdictOf } from './support.js';

const FIXTURES = path.join(ROOT, 'fixtures/guard');
const { root, site } = sampleProject();

function ruleOf(text) {
  if (text.startsWith('{')) {
    const value = parse(`rules = [{ effect = "deny", ${text.slice(1)}]`);
    return readRules({ file: '', path: [], value, problems: [] })[0];
  }
  const [kind, ...values] = text.split(' ');
  if (kind === 'read' || kind === 'edit') return paths(kind, values);
  return command(values.join(' '), 'deny', kind === 'exact');
}

function casesOf(file) {
  const cases = [];
  let rule;
  for (const line of fs.readFileSync(path.join(FIXTURES, file), 'utf8').split(/\r?\n/)) {
    const [, keyword, text] = /^(rule|stop|pass) (.*)/.exec(line) ?? [];
    if (keyword === 'rule') rule = ruleOf(text);
    else if (keyword) cases.push([rule.name, keyword, text, rule]);
    else if (!/^(#|$)/.test(line)) throw new Error(`${file} has a stray line: ${line}`);
  }
  return cases;
}

describe.each(fs.readdirSync(FIXTURES))('%s', (file) => {
  test.each(casesOf(file))('%s: %s %s', (_name, wanted, text, rule) => {
    const script = text.replaceAll('⏎', '\n').replaceAll('{root}', root);
    expect(verdictOf(script, [rule], site) ? 'stop' : 'pass').toBe(wanted);
  });
});
