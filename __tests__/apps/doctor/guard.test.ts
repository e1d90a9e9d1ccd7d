import { beforeAll, expect, test } from '@jest/globals';
import { folder } from '../../support/repository.js';
import { guardedProject, policy } from '../hook/agents.js';

const HARNESSES = ['claude', 'codex', 'opencode', 'gemini', 'copilot'];

/**
 * What Codex 0.177.3 itself reported for the guard's hook. A command that no longer has this hash
 * would lose the trust of every Codex user.
 */
const TRUSTED_HASH = 'sha256:cf63e36c1b2c5810d94b2e524057ad6860c70b3c2f1d162d1e5e700855bd2129';

let project;
beforeAll(() => {
  project = guardedProject(policy(HARNESSES));
});

const codexConfig = ({
  level = 'trusted',
  hook = `trusted_hash = "${TRUSTED_HASH}"`,
  more = '',
} = {}) => ({
  '.codex/config.toml': `[projects."${project.root}"]\ntrust_level = "${level}"
[hooks.state."${project.root}/.codex/hooks.json:pre_tool_use:0:0"]\n${hook}\n${more}`,
});

const readyHome = () => ({
  '.claude/settings.json': {},
  '.config/opencode/opencode.json': {},
  ...codexConfig(),
  '.gemini/trustedFolders.json': { [project.at('anything')]: 'TRUST_PARENT' },
  '.copilot/config.json': `// Managed by Copilot\n${JSON.stringify({ trustedFolders: [project.root] })}`,
});

/** A path with no harness on it. */
function pathWith({ node }) {
  const bin = folder();
  if (node) bin.link('node', process.execPath);
  return bin.root;
}

function doctor(home, env = {}, where = project) {
  const options = { env: { HOME: folder(home).root, PATH: pathWith({ node: true }), ...env } };
  const { status, stdout } = where.run('doctor', '--format', 'json', options);
  const unwell = JSON.parse(stdout).harnesses.filter((harness) => harness.status !== 'live');
  return { status, unwell };
}

test('a machine that is set up is live in every harness', () => {
  expect(doctor(readyHome())).toEqual({ status: 0, unwell: [] });
});

test.each([
  ['codex', 'does not trust this project', () => codexConfig({ level: 'untrusted' })],
  ['codex', 'have not trusted the guard', () => codexConfig({ hook: '' })],
  ['codex', 'has changed since', () => codexConfig({ hook: 'trusted_hash = "sha256:0"' })],
  ['codex', 'switched the guard off', () => codexConfig({ more: 'enabled = false' })],
  ['codex', 'features.hooks', () => codexConfig({ more: '[features]\nhooks = false' })],
  ['claude', 'disableAllHooks', () => ({ '.claude/settings.json': { disableAllHooks: true } })],
  [
    'gemini',
    'does not trust',
    () => ({
      '.gemini/trustedFolders.json': { '/': 'TRUST_FOLDER', [project.root]: 'DO_NOT_TRUST' },
    }),
  ],
  [
    'gemini',
    'hooksConfig.disabled',
    () => ({ '.gemini/settings.json': { hooksConfig: { disabled: ['checkrein-guard'] } } }),
  ],
  [
    'copilot',
    'does not trust',
    () => ({ '.copilot/config.json': { trustedFolders: [`${project.root}-2`] } }),
  ],
])('%s: %s', (harness, words, files) => {
  expect(doctor({ ...readyHome(), ...files() })).toMatchObject({
    status: 1,
    unwell: [
      { harness, status: 'not-live', problems: [{ message: expect.stringContaining(words) }] },
    ],
  });
});

test('a variable that skips plugins is named', () => {
  expect(doctor(readyHome(), { OPENCODE_PURE: '1' })).toMatchObject({
    status: 1,
    unwell: [{ harness: 'opencode' }],
  });
});

test('with no node, every harness that needs one is not live', () => {
  const { status, unwell } = doctor(readyHome(), { PATH: pathWith({ node: false }) });
  expect(status).toBe(1);
  expect(unwell.map(({ harness }) => harness)).toEqual(['claude', 'codex', 'gemini', 'copilot']);
  expect(unwell[0].problems[0].repair).toContain('Node.js 20');
});

test('a harness that is not installed is explained, and fails nothing', () => {
  const { status, stdout } = project.run('doctor', {
    env: { HOME: folder().root, PATH: pathWith({ node: true }) },
  });
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /Codex: not live \(with the guard; not found on this machine\)\n.*does not trust/,
  );
});

test("a developer's local settings and an edited guard both count", () => {
  const other = guardedProject(policy(['claude']), {
    '.claude/settings.local.json': { disableAllHooks: true },
  });
  other.write('.checkrein/guard.mjs', '');
  const { status, unwell } = doctor({}, {}, other);
  expect(status).toBe(1);
  expect(JSON.stringify(unwell)).toMatch(/settings\.local\.json/);
  expect(JSON.stringify(unwell)).toMatch(/guard\.mjs/);
});

test('a project with no policy has nothing to diagnose', () => {
  expect(folder().run('doctor')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no policy'),
  });
});
