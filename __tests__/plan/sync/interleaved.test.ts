import fs from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { deny, listing, NO_FORCE_PUSH, server } from '../../support/policies.js';
import { folder } from '../../support/repository.js';
import { checkIn, CLAUDE, CODEX, LOCK, POLICY, synced, syncIn } from '../untidy/support.js';
import { startStopping } from './disturbed.js';

const SEED = Number(process.env.CHECKREIN_SEED ?? 18);
const RULES = '.codex/rules/checkrein.rules';
const HARNESSES = listing('claude', 'codex');
const NEXT = HARNESSES + deny({ command: ['rm'] }) + server('a', { command: 'new' });

const THEIRS = {
  [CLAUDE]: '{\r\n\t"permissions": {"deny": ["Read(mine)"], "allow": ["Read(0)"]}\r\n}',
  [CODEX]: '# mine\nmodel = "x" # kept\n',
};

/** As an agent saves an approval, and a person a comment. */
const EDITS = {
  [CLAUDE]: (text) => text.replace('"Read(0)"', '"Read(0)", "Bash(npm test)"'),
  [CODEX]: (text) => text.replace('# mine\n', '# mine\n# saved meanwhile\n'),
};

function behind(isFirstSync = false) {
  const project = isFirstSync
    ? folder(THEIRS)
    : synced(HARNESSES + NO_FORCE_PUSH + server('a', { command: 'old' }), THEIRS);
  project.write(POLICY, NEXT);
  return project;
}

const everyName = (project) => fs.readdirSync(project.root, { recursive: true }).map(String).sort();

function expectRepairable(project, theirs) {
  expect(syncIn(project).status).toBe('synced');
  expect(checkIn(project)).toMatchObject({ status: 'clean', changes: [] });
  expect(everyName(project).filter((name) => name.includes('checkrein-tmp'))).toEqual([]);
  // All that is left without checkrein is what the user wrote, byte for byte.
  expect(project.run('remove').status).toBe(0);
  expect(project.snapshot()).toEqual({ ...theirs, [POLICY]: NEXT });
}

const SUCCEEDED = { status: 0, output: expect.stringMatching(/Changed \d|Already in sync/) };

const disturbance = fc.record({
  isFirstSync: fc.boolean(),
  edited: fc.constantFrom(CLAUDE, CODEX),
  rival: fc.constantFrom('none', 'before the edit', 'after the edit'),
});

const draws = fc.sample(disturbance, { seed: SEED, numRuns: 100 });
const REPLACEMENTS = [LOCK, CLAUDE, CODEX, RULES].map((file) => `renameSync ${file}`);

/** Stops a sync at one write, disturbs it, and then ends it. Gives the write, if there is one. */
async function disturb(stopAt, fate, { isFirstSync, edited, rival }) {
  const project = behind(isFirstSync);
  const first = startStopping(project, ['sync'], stopAt);
  const call = await first.stopped;
  if (call === undefined) return undefined;

  // The rival has made its plan, and stops before its first write.
  const plan = async () => {
    const run = startStopping(project, ['sync'], 1);
    return (await run.stopped) ? run : undefined;
  };
  let second = rival === 'before the edit' ? await plan() : undefined;
  project.write(edited, EDITS[edited](project.read(edited)));
  if (rival === 'after the edit') second = await plan();

  const [secondEnd, firstEnd] = await Promise.all([second?.resume(), first[fate]()]);
  if (second) expect({ call, ...secondEnd }).toMatchObject(SUCCEEDED);
  if (fate === 'resume') expect({ call, ...firstEnd }).toMatchObject(SUCCEEDED);
  expectRepairable(project, { ...THEIRS, [edited]: EDITS[edited](THEIRS[edited]) });
  return call;
}

test(`an edit, a second sync and a kill at every write lose nothing (seed ${SEED})`, async () => {
  const [{ isFirstSync }] = draws;
  const calls = [];
  for (const [index, draw] of draws.entries()) {
    const call = await disturb(index + 1, 'kill', { ...draw, isFirstSync });
    if (call === undefined) break;
    calls.push(call);
  }
  expect(calls).toEqual(expect.arrayContaining(REPLACEMENTS));
}, 120_000);

test.each(REPLACEMENTS)('a sync that is disturbed at %s starts afresh', async (call) => {
  const draw = draws[REPLACEMENTS.indexOf(call)];
  const edited = call.endsWith(CLAUDE) ? CLAUDE : CODEX;
  expect(await disturb(call, 'resume', { ...draw, edited })).toBe(call);
});

test('a second sync waits for the first, and then has nothing to do', async () => {
  const project = behind();
  const first = startStopping(project, ['sync'], `renameSync ${CODEX}`);
  await first.stopped;
  const second = startStopping(project, ['sync'], 1);
  await second.stopped;
  const during = project.read(CODEX);
  const ended = second.resume();
  await sleep(300);
  expect(project.read(CODEX)).toBe(during);

  expect((await first.resume()).status).toBe(0);
  expect(await ended).toEqual({ status: 0, output: expect.stringContaining('Already in sync') });
});

test('an edit that replaces a file, or makes one, while a sync stages its own is kept', async () => {
  const project = behind(true);
  const run = startStopping(project, ['sync'], `renameSync ${LOCK}`);
  await run.stopped;
  const mine = { mcpServers: { mine: { command: 'x' } } };
  project.write('.mcp.json', mine);
  project.write('saved', EDITS[CODEX](THEIRS[CODEX]));
  fs.renameSync(project.at('saved'), project.at(CODEX));

  expect((await run.resume()).status).toBe(0);
  expect(Object.keys(project.json('.mcp.json').mcpServers)).toEqual(['mine', 'a']);
  expect(project.read(CODEX)).toContain('# saved meanwhile');
});

test.each([`renameSync ${LOCK}`, `renameSync ${CODEX}`])(
  '`remove` leaves nothing of a sync that was killed at %s',
  async (call) => {
    const project = behind(true);
    const before = everyName(project);
    const run = startStopping(project, ['sync'], call);
    expect(await run.stopped).toBe(call);
    await run.kill();
    expect(project.run('remove').status).toBe(0);
    expect(everyName(project)).toEqual(before);
  },
);

test('`remove` also clears away what 1.0.0 staged, which left no note', () => {
  const project = folder({ [POLICY]: NEXT });
  for (const [file, text] of Object.entries(synced(NEXT).snapshot()))
    if (file !== POLICY) project.write(`${file}.checkrein-tmp`, text);
  expect(project.run('remove').status).toBe(0);
  expect(everyName(project)).toEqual([POLICY]);
});

test('the marker of a silent run elsewhere blocks nothing, and its note reaches nothing outside', () => {
  const outside = folder({ 'a.checkrein-tmp': 'kept' });
  const project = behind();
  project.link('out', outside.root);
  const marker = '.checkrein-tmp/0123456789ab-1-1-x';
  project.write(marker, `out/a\0../${outside.root.split('/').at(-1)}/a`);
  fs.utimesSync(project.at(marker), 0, 0);

  project.sync();
  expect(project.exists('.checkrein-tmp')).toBe(false);
  expect(outside.read('a.checkrein-tmp')).toBe('kept');
});
