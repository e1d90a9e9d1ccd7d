// A hook that times out lets the call run in most agents, so no input may keep the guard busy.
import { expect, test } from '@jest/globals';
import { Unjudgeable } from '../../src/guard/unjudgeable.js';
import { command, paths, sampleProject, verdictOf } from './support.js';

const { site } = sampleProject();
const withFields = (rule, fields) => ({ ...rule, subject: { ...rule.subject, ...fields } });
const RULES = [
  paths('read', ['.env']),
  withFields(command('sh'), { fedBy: [[['curl']]] }),
  withFields(command('psql'), { containing: ['drop table'] }),
  command('aws * delete-*'),
];
const given = (program, text) => `${program} <<'E'\n${text.repeat(200_000 / text.length)}\nE`;

test.each([
  ['an open quote in SQL', given('psql', '"a b ').replace(/(?<=b )"/g, '')],
  ['open comments in SQL', given('psql', '/* a ')],
  ['open calls', given('python', 'open(')],
  ['open strings', given('python', '"""a\\')],
  ['names', given('node', 'a.b.c.')],
  ['one name', given('node', 'a')],
  ['methods of paths', given('python', 'Path(Path(a).open(')],
  ['assignments', given('python', 'a = a + a + "b"\n')],
  ['expressions', given('perl', '(/a')],
  ['quotes for the shell', given('ruby', '%x(')],
  ['a sed script', `sed '${'s/a;/b'.repeat(30_000)}' a`],
  ['open addresses in sed', `sed '${'s#a;y%b;'.repeat(20_000)}' a`],
  ['an awk program', `awk '${'print getline "a" '.repeat(10_000)}' a`],
  ['a pipeline', `curl a${' | cat'.repeat(3000)}`],
  ['unlisted options', `aws ${'--a b '.repeat(5000)}`],
  ['branches', `${'if a; then V=$V$W; else W=$V; fi; '.repeat(300)}cat $V`],
  ['tests of find', `find . ${'! ( '.repeat(2000)} -delete`],
])('%s is judged or refused at once', (_name, script) => {
  const start = process.cpuUsage();
  let verdict;
  try {
    verdict = verdictOf(script, RULES, site);
  } catch (error) {
    if (!(error instanceof Unjudgeable)) throw error;
  }
  expect(verdict).toBeUndefined();
  expect(process.cpuUsage(start).user).toBeLessThan(4_000_000);
});
