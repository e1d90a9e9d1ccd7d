import { expect, test } from '@jest/globals';
import { scriptsStartedBy } from '../../src/harnesses/common/scripts/started.js';

const found = (command) =>
  scriptsStartedBy(command).map(({ from, path, startedBy }) => `${from} ${path} by ${startedBy}`);

test.each([
  ['./a.sh x', 'start a.sh by itself'],
  ['"$CLAUDE_PROJECT_DIR"/tools/a.sh', 'project tools/a.sh by itself'],
  ['bash -eo pipefail "${GEMINI_PROJECT_DIR:-.}/a b.sh"', 'project a b.sh by a shell'],
  ['node "$(git rev-parse --show-toplevel)/a.mjs"', 'git root a.mjs by an interpreter'],
  ['r=$(git rev-parse --show-toplevel); "$r/a"', 'git root a by itself'],
  ['cd "$CLAUDE_PROJECT_DIR" && python3 -u tools/a.py', 'project tools/a.py by an interpreter'],
  ['cd tools && env A=1 timeout 5 ./a.sh', 'start tools/a.sh by itself'],
  ["bash -lc './a.sh'", 'start a.sh by itself'],
  ['uv run --with x python a.py', 'start a.py by an interpreter'],
  ['npx -y tsx a.ts', 'start a.ts by an interpreter'],
  ['pwsh -ExecutionPolicy Bypass -File a.ps1', 'start a.ps1 by an interpreter'],
  ['cat | /usr/bin/node a.js', 'start a.js by an interpreter'],
  ['/Users/someone/a.sh', 'absolute /Users/someone/a.sh by itself'],
])('%s starts %s', (command, script) => {
  expect(found(command)).toEqual([script]);
});

test.each([
  'python3 -m pytest a.py',
  'node -e "require(\'./a.js\')"',
  'npx prettier --write a.ts',
  'uv run --directory tools a.py',
  'sh "$HOME/a.sh"',
  '~/bin/a.sh',
  'cd "$ELSEWHERE" && ./a.sh',
  '(cd docs && make); ./a.sh',
  'echo ./a.sh > out/log.txt',
  'bun run lint',
  'npx chart.js',
  'deno run -A https://example.com/a.ts',
])('%s starts no file that is known', (command) => {
  expect(found(command)).toEqual([]);
});
