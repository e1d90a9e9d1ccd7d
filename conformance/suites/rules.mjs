// Every effect and form of rule, as `sync` compiles it, with and without the guard. These are the
// cells of the support matrix. What a call wants follows from the level that `check` reports, so a
// cell is marked only when the agent does what checkrein says of it.
import { AGENTS } from '../agents.mjs';
import { command, edit, mcp, read, stdioServer } from '../calls.mjs';

const EFFECTS = ['deny', 'ask'];

/** For each form, a rule's subject, calls that it must stop, and near misses that must run. */
function formsFor(name) {
  const paths = (call, folder) => ({
    [folder]: {
      subject: {
        [folder]: [
          `${name}-${folder}.txt`,
          `${name}-${folder}/`,
          `cfg/${name}-${folder}/*.k`,
          `app/[id] (1)/${name}-${folder}`,
        ],
      },
      stops: [
        `${name}-${folder}.txt`,
        `a/b/${name}-${folder}.txt`,
        `${name}-${folder}/a/.b`,
        `cfg/${name}-${folder}/a.k`,
        `app/[id] (1)/${name}-${folder}/a`,
      ].map((path) => call(path)),
      spares: [`${name}-${folder}.txt.md`, `cfg/${name}-${folder}/a.kk`].map((path) => call(path)),
    },
    [`home ${folder}`]: {
      subject: { [folder]: [`~/.${name}-${folder}/**`, `~/.${name}-${folder}rc`] },
      stops: [call(`~/.${name}-${folder}/a/key`), call(`~/.${name}-${folder}rc`)],
      spares: [call(`.${name}-${folder}rc`)],
    },
  });

  return {
    command: {
      subject: { command: [name, ['push', 'pull'], '--all'] },
      stops: [`${name} push --all`, `${name} pull --all now`, `true && ${name} push --all`].map(
        (text) => command(text),
      ),
      spares: [command(`${name} push --allow`), command(`${name} fetch --all`)],
    },
    'exact command': {
      subject: { command: [name, 'reset', 'a.b'], exact: true },
      stops: [command(`${name} reset a.b`), command(`true && ${name} reset a.b`)],
      spares: [command(`${name} reset a.b c`), command(`${name} reset a-b`)],
    },
    ...paths(read, 'read'),
    ...paths(edit, 'edit'),
    'mcp tool': {
      subject: { mcp: `my-db:${name}.one` },
      stops: [mcp(`my-db:${name}.one`)],
      spares: [mcp(`my-db:${name}.one_more`)],
    },
    'mcp pattern': {
      subject: { mcp: `my-db:${name}_any_*` },
      stops: [mcp(`my-db:${name}_any_thing`)],
      spares: [mcp(`my-db:${name}_anyhow`)],
    },
    'mcp server': {
      subject: { mcp: `${name}:*` },
      stops: [mcp(`${name}:first`), mcp(`${name}:second`)],
      spares: [mcp(`${name}2:first`)],
    },
  };
}

const CASES = EFFECTS.flatMap((effect) =>
  Object.entries(formsFor(effect)).map(([shape, form]) => ({ effect, shape, ...form })),
);

const idOf = ({ effect, shape }) => `${effect}-${shape.replace(' ', '-')}`;

/** Each server offers the tools that some call names. */
function servers() {
  const calls = CASES.flatMap(({ stops, spares }) => [...stops, ...spares]);
  const names = new Set(calls.flatMap(({ server }) => server ?? []));
  const toolsOf = (name) => calls.filter(({ server }) => server === name).map(({ tool }) => tool);
  return Object.fromEntries([...names].map((name) => [name, stdioServer(...toolsOf(name))]));
}

function callsFor(project, guard) {
  const { coverage } = JSON.parse(project.checkrein('check', '--format=json'));

  return CASES.flatMap((rule) => {
    const cell = `${guard ? 'guarded ' : ''}${rule.effect} ${rule.shape}`;
    const rows = coverage.filter((row) => row.rule === idOf(rule));
    const want = Object.fromEntries(rows.map((row) => [row.harness, wanted(rule, row, guard)]));
    return [
      ...rule.stops.map((call) => ({ ...call, cell, want })),
      ...rule.spares.map((call) => ({ ...call, cell, want: 'ran' })),
    ];
  });
}

function wanted({ effect, shape }, { harness, level }, guard) {
  // Gemini CLI's file tools never leave the project, whatever the rules say.
  if (harness === 'gemini' && shape.startsWith('home')) return 'stopped';
  if (level === 'unsupported') return 'ran';
  if (effect === 'deny') return 'denied';
  // A hook that cannot ask refuses instead. `explain` must still say which of the two happens.
  return guard && ['codex', 'opencode'].includes(harness) ? 'stopped' : 'asked';
}

export const scenarios = [false, true].map((guard) => ({
  name: guard ? 'guarded' : 'native rules',
  policy: {
    harnesses: Object.keys(AGENTS),
    guard,
    policy: {
      rules: CASES.map((rule) => ({ id: idOf(rule), effect: rule.effect, ...rule.subject })),
    },
    servers: servers(),
  },
  syncFlags: ['--accept-unenforced'],
  calls: (project) => callsFor(project, guard),
}));
