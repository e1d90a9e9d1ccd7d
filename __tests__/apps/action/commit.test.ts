import { expect, test } from '@jest/globals';
import { connection } from '../../../src/apps/action/api/connection.js';
import { createCommit } from '../../../src/apps/action/proposal/commit.js';
import { identify } from '../../../src/apps/action/proposal/identity.js';
import { scenario } from '../../support/github/scenario.js';
import { TOKEN } from '../../support/github/server.js';

test('a commit made through the API is the one that git makes of the same changes', async () => {
  const world = await scenario({ kept: 'a', deleted: 'b', 'run.sh': 'c' });
  const { github, dev, remote } = world;
  const parent = world.push();
  const files = {
    'skill/logo.png': Uint8Array.of(0x89, 0x50, 0, 0xff, 0x0d, 0x0a),
    'skill/utf-16.txt': Buffer.from('text', 'utf16le'),
    'skill/empty.txt': Buffer.from(''),
    'skill/é b.md': Buffer.from('\uFEFFé\r\n'),
    'run.sh': Buffer.from('c'),
  };
  const changes = [
    { file: 'deleted', executable: false },
    ...Object.entries(files).map(([file, content]) => ({
      file,
      content,
      executable: file === 'run.sh',
    })),
  ];

  const api = await connection({ repository: github.name, apiUrl: github.apiUrl }, TOKEN)();
  github.inject('git/create-blob', { status: 502, applied: true, headers: { 'retry-after': '0' } });
  const commit = await createCommit(api, { title: 'Change', parent, changes }, identify(changes));

  for (const [file, content] of Object.entries(files)) dev.write(file, content);
  dev.remove('deleted');
  dev.git('add', '--all');
  dev.git('update-index', '--chmod=+x', 'run.sh');
  expect(remote.git('rev-parse', `${commit}^{tree}`)).toBe(dev.git('write-tree'));
});
