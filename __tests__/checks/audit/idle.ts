import fs from 'node:fs';
import { expect, test } from '@jest/globals';
import { repository } from '../../support/repository.js';

export const REFUSE = 'cat >/dev/null; echo no >&2; exit 2';
export const GATE = `#!/bin/sh\n${REFUSE}\n`;

const grouped = (event, matcher, handler) => ({
  [event]: [{ matcher, hooks: [{ type: 'command', command: REFUSE, ...handler }] }],
});

/** For each agent, its file with one hook that comes before a call. */
export const HOOK = {
  claude: (handler, matcher?, event = 'PreToolUse') => ({
    '.claude/settings.json': { hooks: grouped(event, matcher, handler) },
  }),
  codex: (handler, matcher?, event = 'PreToolUse') => ({
    '.codex/hooks.json': { hooks: grouped(event, matcher, handler) },
  }),
  gemini: (handler, matcher?, event = 'BeforeTool') => ({
    '.gemini/settings.json': { hooks: grouped(event, matcher, handler) },
  }),
  devin: (handler, matcher?, event = 'PreToolUse') => ({
    '.devin/hooks.v1.json': grouped(event, matcher, handler),
  }),
  copilot: (handler, matcher?, event = 'preToolUse') => ({
    '.github/hooks/team.json': {
      version: 1,
      hooks: { [event]: [{ type: 'command', command: REFUSE, matcher, ...handler }] },
    },
  }),
  cursor: (handler, matcher?, event = 'preToolUse') => ({
    '.cursor/hooks.json': {
      version: 1,
      hooks: { [event]: [{ command: REFUSE, matcher, ...handler }] },
    },
  }),
};

/** A repository in which each file under `bin/` has its run bit. One with a policy is synced. */
export function projectWith(files) {
  const project = repository(files);
  for (const file of Object.keys(files).filter((name) => name.startsWith('bin/'))) {
    fs.chmodSync(project.at(file), 0o755);
  }
  if (files['checkrein.toml']) project.sync('--accept-unenforced');
  return project;
}

/** Each warning and error, with its repair. */
export const complaints = (project) =>
  project
    .check()
    .findings.filter(({ severity }) => severity !== 'notice')
    .map(({ message, repair }) => `${message} ${repair}`);

/** Each row: a name, files with one fault, words of its finding, and the nearest files without it. */
export function testPairs(rows) {
  test.each(rows)('%s', (_name, faulty, words, innocent) => {
    expect(complaints(projectWith(faulty))).toEqual([expect.stringContaining(words)]);
    expect(complaints(projectWith(innocent))).toEqual([]);
  });
}
