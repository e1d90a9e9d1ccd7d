// Each limit of docs/policy.md, as a project of any size in that one respect.
import { stringify } from 'smol-toml';

const MEBIBYTE = 1024 * 1024;
const POLICY = 'checkrein.toml';
const SKILL = (name) => `---\nname: ${name}\ndescription: A skill.\n---\n`;

const times = (count, make) => Array.from({ length: count }, (_, n) => make(n));
const files = (count, make) => Object.fromEntries(times(count, make));
const policy = (rest) => ({ [POLICY]: stringify({ harnesses: ['claude'], ...rest }) });
const rules = (list) => ({ policy: { rules: list.map((rule) => ({ effect: 'deny', ...rule })) } });
const oneRule = (n) => stringify(rules([{ command: [`tool-${n}`] }]));

/** `total`, in parts of at most `size`. */
const parts = (total, size) =>
  times(Math.ceil(total / size), (n) => Math.min(size, total - n * size));

const skills = (sizes, content) => ({
  ...policy({ skills: ['skills/*'] }),
  ...Object.fromEntries(
    sizes.flatMap((size, n) => [
      [`skills/s${n}/SKILL.md`, SKILL(`s${n}`)],
      ...content(size, SKILL(`s${n}`)).map((text, at) => [`skills/s${n}/${at}.txt`, text]),
    ]),
  ),
});
const smallFiles = (size) => times(size - 1, () => 'x');

/**
 * `make` gives the project's files at a size; a path that ends in `/` is a folder. `named` is what
 * the refusal has to say, where that is not the limit's own number.
 */
export const LIMIT_CASES = {
  rules: {
    limit: 50_000,
    make: (size) => policy(rules(times(size, (n) => ({ command: [`tool-${n}`] })))),
  },
  subjects: {
    limit: 200_000,
    make: (size) =>
      policy(
        rules(parts(size, 100).map((count, n) => ({ read: times(count, (at) => `d${n}/${at}`) }))),
      ),
  },
  alternatives: {
    limit: 1_000,
    make: (size) => policy(rules([{ command: ['tool', times(size, (n) => `verb-${n}`)] }])),
  },
  words: {
    limit: 100,
    make: (size) => policy(rules([{ command: times(size, (n) => `w${n}`) }])),
  },
  servers: {
    limit: 10_000,
    make: (size) => policy({ servers: files(size, (n) => [`s${n}`, { command: 'node' }]) }),
  },
  'source-files': {
    limit: 5_000,
    make: (size) => ({
      ...policy({ include: ['rules/*.toml'] }),
      ...files(size - 1, (n) => [`rules/${n}.toml`, oneRule(n)]),
    }),
  },
  'policy-size': {
    limit: 16 * MEBIBYTE,
    named: '16 MiB',
    make: (size) => ({ [POLICY]: `harnesses = ["claude"]\n${oneRule(0)}#`.padEnd(size, 'x') }),
  },
  'settings-size': {
    limit: 16 * MEBIBYTE,
    named: '16 MiB',
    make(size) {
      const deny = ['Bash(tool-0 *)', ...times(600_000, (n) => `Read(/generated/${n})`)];
      return {
        ...policy(rules([{ command: ['tool-0'] }])),
        '.claude/settings.json': JSON.stringify({ permissions: { deny } }).padEnd(size),
      };
    },
  },
  nesting: {
    limit: 100,
    make: (size) => ({
      ...policy(rules([{ command: ['rm'] }])),
      '.claude/settings.json': `${'{"a":'.repeat(size)}1${'}'.repeat(size)}`,
    }),
  },
  'path-names': {
    limit: 100,
    make(size) {
      const path = `${'d/'.repeat(size - 1)}rules.toml`;
      return { ...policy({ include: [path] }), [path]: oneRule(0) };
    },
  },
  wildcards: {
    limit: 3,
    make: (size) => ({
      ...policy({ include: [`rules/${'a*'.repeat(size)}.toml`] }),
      'rules/aaaa.toml': oneRule(0),
    }),
  },
  'searched-folders': {
    limit: 50_000,
    // `**` lists the folder that it starts in, too.
    make: (size) => ({
      ...policy({ include: ['tree/**/rules.toml'] }),
      ...files(size - 1, (n) => [`tree/${n}/`]),
      'tree/0/rules.toml': oneRule(0),
    }),
  },
  'include-depth': {
    limit: 16,
    make: (size) => ({
      ...policy({ include: ['0.toml'] }),
      ...files(size, (n) => [
        `${n}.toml`,
        n + 1 < size ? `include = ["${n + 1}.toml"]` : oneRule(0),
      ]),
    }),
  },
  patterns: {
    limit: 500,
    make: (size) => ({
      ...policy({ include: times(size, (n) => `rules/${n}-*.toml`) }),
      ...files(size, (n) => [`rules/${n}-a.toml`, oneRule(n)]),
    }),
  },
  'shared-policies': {
    limit: 100,
    fetches: true,
    make: (size, origin) => ({
      ...policy({ include: times(size, (n) => ({ git: origin, ref: 'main', path: `${n}.toml` })) }),
      ...files(size, (n) => [`${n}.toml`, oneRule(n)]),
    }),
  },
  'files-in-skill': { limit: 2_000, make: (size) => skills([size], smallFiles) },
  'files-in-skills': { limit: 20_000, make: (size) => skills(parts(size, 1_000), smallFiles) },
  'skills-size': {
    limit: 128 * MEBIBYTE,
    named: '128 MiB',
    make: (size) =>
      skills(parts(size, 15 * MEBIBYTE), (bytes, skill) => [
        Buffer.alloc(bytes - skill.length, 'A line of text.\n'),
      ]),
  },
  'lock-records': {
    limit: 1_000_000,
    named: '1,000,000',
    make(size) {
      const [file, path] = ['.claude/settings.json', ['permissions', 'deny']];
      const places = { all: { inEveryFolder: file, path }, root: { file, path } };
      // The place in 1,000 folders counts as 999 records itself.
      const held = { all: times(999, String), root: times(size - 999_999, String) };
      const recorded = { [file]: {}, ...files(1_000, (n) => [`${n}/${file}`, {}]) };
      const lock = { version: 2, files: recorded, places, written: [['rule gone', held]] };
      return { ...policy(rules([{ command: ['rm'] }])), 'checkrein.lock': JSON.stringify(lock) };
    },
  },
  frontmatter: {
    limit: 65_536,
    make: (size) => ({
      ...policy({ skills: ['skills/*'] }),
      'skills/a/SKILL.md': `${'---\nname: a\ntools:\n  shell: false\ndescription: '.padEnd(size - 1, 'x')}\n---\n`,
    }),
  },
};
