import { expect, test } from '@jest/globals';
import { repository } from '../../support/repository.js';
import { policy } from './support.js';

const AGENTS = 'Use tabs.\n';
const gemini = (fileName) => ({ '.gemini/settings.json': { context: { fileName } } });

const project = (harness, files) =>
  repository({ 'checkrein.toml': policy([harness], ''), 'AGENTS.md': AGENTS, ...files });

test.each([
  ['claude', {}, undefined],
  ['claude', { 'CLAUDE.md': 'See AGENTS.md' }, 'CLAUDE.md'],
  ['claude', { '.claude/CLAUDE.md': '@AGENTS.md' }, '.claude/CLAUDE.md'],
  ['claude', { 'CLAUDE.md': '`@AGENTS.md`\n```\n@AGENTS.md\n```\n@CLAUDE.md' }, 'CLAUDE.md'],
  ['claude', { 'CLAUDE.md': '' }, undefined],
  ['claude', { 'CLAUDE.md': 'Read @AGENTS.md.' }, undefined],
  ['claude', { 'CLAUDE.md': '@docs/a.md', 'docs/a.md': '\uFEFF@../AGENTS.md\r\n' }, undefined],
  ['claude', { 'CLAUDE.md': `# Copy\r\n${AGENTS}` }, undefined],
  ['claude', { 'CLAUDE.md': 'Ours', 'AGENTS.md': '' }, undefined],
  ['gemini', {}, 'AGENTS.md'],
  ['gemini', gemini('CONTEXT.md'), '.gemini/settings.json'],
  ['gemini', gemini(['GEMINI.md', 'AGENTS.md']), undefined],
  ['gemini', { 'GEMINI.md': '@./AGENTS.md' }, undefined],
  ['gemini', { 'GEMINI.md': 'Read @AGENTS.md.' }, 'AGENTS.md'],
  ['codex', { 'CLAUDE.md': 'Ours' }, undefined],
  ['codex', { 'AGENTS.override.md': '' }, 'AGENTS.override.md'],
  ['zed', { '.cursorrules': 'Ours' }, '.cursorrules'],
  ['opencode', { 'CLAUDE.md': 'Ours' }, undefined],
])('%s with %j: %s', (harness, files, file) => {
  expect(project(harness, files).findings('instructions-unread')).toMatchObject(
    file ? [{ harness, file, severity: 'notice' }] : [],
  );
});

test('a link to AGENTS.md is read', () => {
  const linked = project('claude', {});
  linked.link('CLAUDE.md', 'AGENTS.md');
  expect(linked.findings('instructions-unread')).toEqual([]);
});
