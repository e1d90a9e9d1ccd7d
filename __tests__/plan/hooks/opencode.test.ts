import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { ENVIRONMENT } from '../../support/repository.js';
import { before, synced } from './support.js';

/** Loads a project's one plugin as OpenCode does, and runs `script` with its `handlers`. */
function withPlugin(hook, script) {
  const project = synced(['opencode'], [hook], { '.opencode/package.json': { type: 'module' } });
  const [name] = fs.readdirSync(project.at('.opencode/plugins'));
  const program = `const plugin = await import(${JSON.stringify(project.at(`.opencode/plugins/${name}`))});
    const handlers = await Object.values(plugin)[0]({ directory: '/session' });
    ${script}`;
  const { stdout, stderr } = spawnSync(process.execPath, ['--input-type=module', '-e', program], {
    cwd: '/',
    env: ENVIRONMENT,
    encoding: 'utf8',
  });
  expect(stderr).toBe('');
  return { project, stdout };
}

const CALL = `await handlers['tool.execute.before']({ tool: 'bash' }, { args: { command: 'ls' } })
  .then(() => console.log('ran'), (error) => console.log(error.message));`;

test('a hook gets the call on its input, in the root', () => {
  const { project, stdout } = withPlugin(before("cat > 'seen `$`.json' # note"), CALL);

  expect(stdout).toBe('ran\n');
  expect(project.json('seen `$`.json')).toEqual({
    hook_event_name: 'tool.execute.before',
    cwd: '/session',
    tool: 'bash',
    args: { command: 'ls' },
  });
});

test.each([
  ['echo no >&2; exit 2', 'no\n'],
  ['echo no >&2; exit 1', 'ran\n'],
])('before a call, `%s` gives %j', (command, outcome) => {
  expect(withPlugin(before(command), CALL).stdout).toBe(outcome);
});

test('a hook is ended at its timeout', () => {
  expect(withPlugin(before('sleep 600; exit 2', { timeout: 0.2 }), CALL).stdout).toBe('ran\n');
});

test('after a call, exit code 2 adds to what the model reads', () => {
  const script = `const result = { output: 'done' };
    await handlers['tool.execute.after']({ tool: 'edit' }, result);
    console.log(result.output);`;
  const hook = { event: 'post_tool_use', command: 'echo lint >&2; exit 2' };
  expect(withPlugin(hook, script).stdout).toBe('done\n\nlint\n');
});

test("`stop` follows a person's session, and not a subagent's", () => {
  const script = `for (const [type, properties] of [
    ['session.created', { sessionID: 'main', info: { id: 'main' } }],
    ['session.created', { sessionID: 'sub', info: { id: 'sub', parentID: 'main' } }],
    ['session.idle', { sessionID: 'sub' }],
    ['session.idle', { sessionID: 'main' }],
  ]) await handlers.event({ event: { type, properties } });`;
  const { project } = withPlugin({ event: 'stop', command: 'cat >> seen.json' }, script);
  expect(project.json('seen.json').sessionID).toBe('main');
});
