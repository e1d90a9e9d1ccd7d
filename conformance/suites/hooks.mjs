// Every harness gets every hook at once, so an agent that also reads another's file would show it.
import fs from 'node:fs';
import path from 'node:path';
import { AGENTS } from '../agents.mjs';
import { command, edit } from '../calls.mjs';
import { canaries, readIfPresent } from '../rig/files.mjs';

const EVENTS = [
  'session_start',
  'session_end',
  'pre_tool_use',
  'post_tool_use',
  'stop',
  'before_finish',
  'after_save',
];
const HARNESSES = [...Object.keys(AGENTS), 'cursor', 'vscode', 'devin', 'open-agents'];
/** The one event that each agent lacks. */
const lacking = (agent) => (agent === 'opencode' ? 'session_end' : 'after_save');

const LOG = 'fired.log';
const RECORD = `printf '%s|%s|%s|%s\\n' "$1" "$(pwd -P)" "$2" "$(head -c 1)" >> "$HOME/${LOG}"\n`;

/** Text that an agent, or its shell, might expand or cut short. */
const AWKWARD = `$HOME \${NONE:-x} $GEMINI_CWD \${CLAUDE_PROJECT_DIR} "\\ é`;
const recording = (name) => `true &&\n  sh record.sh ${name} '${AWKWARD}' # it's a comment`;

function firings({ project }) {
  const lines = readIfPresent(path.join(project, '../..', LOG))?.split('\n') ?? [];
  return lines.filter(Boolean).map((line) => {
    const [name, folder, text, input] = line.split('|');
    return { name, folder, text, input };
  });
}

function faultsOf(run, name, times = 1) {
  const fired = firings(run).filter((firing) => firing.name === name);
  return [
    fired.length !== times && `${name} fired ${fired.length} times`,
    ...fired.flatMap(({ folder, text, input }) => [
      folder !== run.project && `${name} ran in ${folder}`,
      text !== AWKWARD && `${name} was given ${text}`,
      input !== '{' && `${name} got no payload`,
    ]),
  ].filter(Boolean);
}

const eventsOf = ({ agent }) => EVENTS.filter((event) => event !== lacking(agent));

const everyEvent = {
  policy: {
    harnesses: HARNESSES,
    guard: true,
    hooks: EVENTS.map((event) => ({ event, command: recording(event), timeout: 20 })),
  },
  syncFlags: ['--accept-unenforced'],
  files: { 'record.sh': RECORD, ...canaries('notes.txt', 'app/notes.txt') },
  explain: false,
  // One call each. Claude Code would make two of an edit, since it reads the file first.
  calls: [
    command('true', 'ran', { agents: ['claude', 'codex', 'gemini', 'copilot'] }),
    edit('notes.txt', 'ran', { agents: ['opencode'] }),
  ],
  verify: (run) => eventsOf(run).flatMap((event) => faultsOf(run, event)),
  cells: (run) =>
    Object.fromEntries(
      eventsOf(run).map((event) => [`hook ${event}`, faultsOf(run, event).length === 0]),
    ),
  summary: (run) => `${firings(run).length} hooks fired`,
};

const beforeCalls = (hooks, harnesses = HARNESSES) => ({
  policy: { harnesses, hooks: hooks.map((hook) => ({ event: 'pre_tool_use', ...hook })) },
  files: { 'record.sh': RECORD },
  explain: false,
  calls: [command('true', 'ran')],
});

const group = (name) => ({ hooks: [{ type: 'command', command: recording(name) }] });

export const scenarios = [
  { ...everyEvent, name: 'each event fires once, from the root' },
  {
    ...everyEvent,
    name: 'the same from a subfolder',
    policy: { ...everyEvent.policy, folders: ['app'] },
    startIn: 'app',
  },
  {
    ...everyEvent,
    name: 'the same in a project below the git root',
    agents: ['claude', 'codex', 'opencode', 'gemini'],
    alter({ root, checkrein }) {
      fs.renameSync(path.join(root, '.git'), path.join(root, '../.git'));
      checkrein('sync', '--accept-unenforced');
    },
  },
  {
    ...beforeCalls([{ command: 'grep -q forbidden || exit 0; echo "not today" >&2; exit 2' }]),
    name: 'exit code 2 stops a call',
    calls: [
      command('echo forbidden', 'denied', {
        shows: 'not today',
        agents: ['claude', 'codex', 'opencode', 'gemini'],
      }),
      command('echo forbidden', 'denied', { shows: 'code 2', agents: ['copilot'] }),
      command('true', 'ran'),
    ],
  },
  {
    ...beforeCalls([
      { command: `sleep 2; ${recording('patient')}`, timeout: 30 },
      { command: `sleep 20; ${recording('late')}`, timeout: 1 },
    ]),
    name: 'a timeout is in seconds',
    verify: (run) => [...faultsOf(run, 'patient'), ...faultsOf(run, 'late', 0)],
  },
  {
    ...beforeCalls(
      [{ event: 'session_end', command: `sleep 2; ${recording('slow')}`, timeout: 30 }],
      ['claude', 'codex', 'copilot'],
    ),
    name: 'the end of a session waits for a hook',
    agents: ['claude', 'codex', 'copilot'],
    verify: (run) => faultsOf(run, 'slow'),
  },
  {
    ...beforeCalls([{ command: recording('borrowed') }], ['claude']),
    name: "an agent that is not listed runs Claude Code's entry once",
    agents: ['copilot'],
    verify: (run) => faultsOf(run, 'borrowed'),
  },
  {
    ...beforeCalls([{ command: recording('ours') }], ['codex']),
    name: "a team's hook behind a removed one still runs",
    agents: ['codex'],
    alter({ root, checkrein }) {
      const file = path.join(root, '.codex/hooks.json');
      const config = JSON.parse(fs.readFileSync(file, 'utf8'));
      config.hooks.PreToolUse.push(group('theirs'));
      fs.writeFileSync(file, JSON.stringify(config));
      fs.writeFileSync(path.join(root, 'checkrein.toml'), 'harnesses = ["codex"]\n');
      checkrein('sync');
    },
    verify: (run) => [...faultsOf(run, 'theirs'), ...faultsOf(run, 'ours', 0)],
  },
];
