import { expect, test } from '@jest/globals';
import { folder } from '../../support/repository.js';
import { before, synced } from '../../plan/hooks/support.js';

/**
 * What Codex 0.177.3 itself reported for these hooks. A release that wrote them otherwise would
 * lose the trust of every Codex user.
 */
const HOOKS = [before('true'), { event: 'stop', command: 'true', timeout: 5 }];
const HASHES = {
  pre_tool_use: 'sha256:cb81f476deae5029f7a43d773f687c472bc0f9b017fdbfad63e8204aa7f59aa3',
  stop: 'sha256:8ca83729922b2ad2d2c48731da9a646977f7ff5c1c432269ee347cdfccce958a',
};

function problems(project, home) {
  const { stdout } = project.run('doctor', '--format', 'json', {
    env: { HOME: folder(home).root },
  });
  return JSON.parse(stdout).harnesses[0].problems.map(({ message }) => message);
}

test('`doctor` names each hook that the user has not trusted in Codex', () => {
  const project = synced(['codex'], HOOKS);
  const trusting = (...events) => ({
    '.codex/config.toml': [
      `[projects."${project.root}"]\ntrust_level = "trusted"`,
      ...events.map(
        (event) =>
          `[hooks.state."${project.root}/.codex/hooks.json:${event}:0:0"]\ntrusted_hash = "${HASHES[event]}"`,
      ),
    ].join('\n'),
  });

  expect(problems(project, trusting('pre_tool_use', 'stop'))).toEqual([]);
  expect(problems(project, trusting('pre_tool_use'))).toEqual([
    expect.stringContaining('not trusted the `stop` hook'),
  ]);
});

test("`doctor` names a user's own switch that stops the hooks", () => {
  const home = { '.claude/settings.json': { disableAllHooks: true } };
  expect(problems(synced(['claude'], HOOKS), home)).toEqual([
    expect.stringContaining('disableAllHooks'),
  ]);
});
