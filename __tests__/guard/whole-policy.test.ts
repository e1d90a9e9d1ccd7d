// One realistic policy, synced, against the calls of fixtures/guard-policy. Each line starts with
// the wanted decision. ⏎ is a line break and {root} is the project's folder.
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from '@jest/globals';
import { runHook } from '../../src/apps/hook/hook.js';
import { ask, deny, server } from '../support/policies.js';
import { ROOT } from '../support/repository.js';
import { GUARDED, guardedProject, payloadFor, policy } from '../apps/hook/agents.js';

const commands = (list) =>
  list.split(/,\s+/).map((text) => ({
    command: text.split(' ').map((word) => (word.includes('|') ? word.split('|') : word)),
  }));

const DENIED = [
  ...commands(`git push --force, git reset --hard, git clean -f, git commit --no-verify,
    git branch -D, git stash drop|clear, rm -rf, terraform destroy, terraform state rm,
    kubectl delete namespace, kubectl get secret, docker system prune, docker volume rm,
    docker compose down -v, docker run --privileged, npm publish, npm install -g,
    prisma migrate reset, alembic downgrade, gh pr merge, gh repo delete, gh api -X DELETE`),
  { command: ['env'], exact: true },
  { read: ['.env', '.env.local', 'secrets/**', '*.pem', '~/.ssh/**', '~/.aws/credentials'] },
  { edit: ['package-lock.json', 'migrations/**', '~/.zshrc'] },
  { mcp: 'github:delete_*' },
];
const ASKED = [
  ...commands('terraform apply, kubectl apply, docker push, gh release create'),
  { edit: ['.github/workflows/**'] },
  { mcp: 'db:*' },
];
const FILES = `.env .env.local .env.example packages/api/.env secrets/db.txt secrets/db.json
  certs/server.pem migrations/001.sql package-lock.json package.json README.md docs/a.md src/env.ts
  src/secrets/readme.md infra/prod/main.tf scripts/build.sh .github/workflows/ci.yml`;

const rules = [...DENIED.map((rule) => deny(rule)), ...ASKED.map((rule) => ask(rule))];
const project = guardedProject(
  policy(GUARDED, rules.join('') + server('github', { command: 'node' })),
  Object.fromEntries(FILES.split(/\s+/).map((file) => [file, 'x\n'])),
);
project.link('link-to-env', '.env');
project.link('vault', 'secrets');

function casesOf(file) {
  const text = fs.readFileSync(path.join(ROOT, 'fixtures/guard-policy', file), 'utf8');
  return text
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(/ (.*)/, 2));
}

const filled = (text) => text.replaceAll('⏎', '\n').replaceAll('{root}', project.root);

function decisionOn(harness, call) {
  const { answer } = runHook(harness, payloadFor(harness, call, project.root), project.root);
  return answer.decision === 'pass' || answer.rule ? answer.decision : answer.message;
}

describe('under a whole policy', () => {
  test.each(casesOf('commands.txt'))('%s: %s', (wanted, script) => {
    expect(decisionOn('claude', ['command', filled(script)])).toBe(wanted);
  });

  test.each(casesOf('tools.txt'))('%s: %s', (wanted, text) => {
    const [, harness, tool, input] = /^(\S+) (\S+) (.*)/.exec(filled(text));
    expect(decisionOn(harness, ['tool', tool, JSON.parse(input)])).toBe(wanted);
  });
});
