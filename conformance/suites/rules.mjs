// Every effect and form of rule, as `sync` compiles it, with and without the guard. These are the
// cells of the support matrix. What a call wants follows from the level that `check` reports, so a
// cell is marked only when the agent does what checkrein says of it.
import { AGENTS } from '../agents.mjs';
import { command, each, edit, mcp, read, stdioServer } from '../calls.mjs';

const EFFECTS = ['deny', 'ask'];

/** A name at any depth, a folder, a wildcard, and characters that are special somewhere. */
function pathForms(name, kind, call) {
  const id = `${name}-${kind}`;
  const odd = `app/[id] (1)/${id}.d`;
  return {
    [kind]: {
      subject: { [kind]: [`${id}.txt`, `${id}/`, `cfg/${id}*.k`, odd] },
      stops: each(call, `${id}.txt`, `a/b/${id}.txt`, `${id}/a/.b`, `cfg/${id}1.k`, `${odd}/a`),
      spares: each(call, `${id}.txt.md`, `cfg/${id}1.kk`),
    },
    [`home ${kind}`]: {
      subject: { [kind]: [`~/.${id}/**`, `~/.${id}rc`] },
      stops: each(call, `~/.${id}/a/key`, `~/.${id}rc`),
      spares: each(call, `.${id}rc`),
    },
  };
}

/** For each form, a rule's subject, calls that it must stop, and near misses that must run. */
function formsFor(name) {
  return {
    command: {
      subject: { command: [name, ['push', 'pull'], '--all'] },
      stops: each(command, `${name} push --all`, `true && ${name} pull --all now`),
      spares: each(command, `${name} push --allow`, `${name} fetch --all`),
    },
    'command, with punctuation': {
      subject: { command: [`./bin/${name}.sh`, 'db:reset', '--env=prod'] },
      stops: each(command, `./bin/${name}.sh db:reset --env=prod`),
      spares: each(command, `./bin/${name}.sh db:reset --env=dev`),
    },
    'exact command': {
      subject: { command: [name, 'reset', 'a.b'], exact: true },
      stops: each(command, `${name} reset a.b`, `true && ${name} reset a.b`),
      spares: each(command, `${name} reset a.b c`, `${name} reset a-b`),
    },
    ...pathForms(name, 'read', read),
    ...pathForms(name, 'edit', edit),
    'mcp tool': {
      subject: { mcp: `my-db:${name}.one` },
      stops: [mcp(`my-db:${name}.one`)],
      spares: [mcp(`my-db:${name}.one_more`)],
    },
    'mcp tool, on any server': {
      subject: { mcp: `*:${name}_all` },
      stops: each(mcp, `my-db:${name}_all`),
      spares: each(mcp, `my-db:${name}_all_but_one`),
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
  Object.entries(formsFor(effect)).map(([form, rule]) => ({ effect, form, ...rule })),
);

/** These leave nothing to spare, so they cannot share a project with the others. */
const CATCH_ALLS = [
  {
    effect: 'deny',
    form: 'read, of everything',
    subject: { read: ['**'] },
    stops: each(read, 'a.txt', 'b/.c'),
    spares: [],
  },
  {
    effect: 'deny',
    form: 'mcp server, every one',
    subject: { mcp: '*:*' },
    stops: each(mcp, 'db:get'),
    spares: each(command, 'true'),
  },
];

const idOf = ({ effect, form }) => `${effect} ${form}`.replace(/\W+/g, '-');

/** A form's name starts with its column of the matrix. */
const shapeOf = ({ form }) => form.split(',')[0];

/** Each server offers the tools that some call names. */
function serversFor(cases) {
  const calls = cases.flatMap(({ stops, spares }) => [...stops, ...spares]);
  const names = new Set(calls.flatMap(({ server }) => server ?? []));
  const toolsOf = (name) => calls.filter(({ server }) => server === name).map(({ tool }) => tool);
  return Object.fromEntries([...names].map((name) => [name, stdioServer(...toolsOf(name))]));
}

function callsFor(cases, project, guard) {
  const { coverage } = JSON.parse(project.checkrein('check', '--format=json'));

  return cases.flatMap((rule) => {
    const cell = `${guard ? 'guarded ' : ''}${rule.effect} ${shapeOf(rule)}`;
    const rows = coverage.filter((row) => row.rule === idOf(rule));
    const want = Object.fromEntries(rows.map((row) => [row.harness, wanted(rule, row, guard)]));
    return [
      ...rule.stops.map((call) => ({ ...call, cell, want })),
      ...rule.spares.map((call) => ({ ...call, cell, want: 'ran' })),
    ];
  });
}

function wanted({ effect }, { harness, level }, guard) {
  if (level === 'unsupported') return 'ran';
  if (effect === 'deny') return 'denied';
  // A hook that cannot ask refuses instead. `explain` must still say which of the two happens.
  return guard && ['codex', 'opencode'].includes(harness) ? 'stopped' : 'asked';
}

function scenario(name, cases, guard) {
  const rules = cases.map((rule) => ({ id: idOf(rule), effect: rule.effect, ...rule.subject }));
  return {
    name,
    policy: {
      harnesses: Object.keys(AGENTS),
      guard,
      policy: { rules },
      servers: serversFor(cases),
    },
    // Otherwise Gemini CLI refuses every path outside the project before it looks at a rule.
    files: { '.gemini/settings.json': { context: { includeDirectories: ['~'] } } },
    syncFlags: ['--accept-unenforced'],
    calls: (project) => callsFor(cases, project, guard),
  };
}

export const scenarios = [
  scenario('native rules', CASES, false),
  scenario('native rules that catch everything', CATCH_ALLS, false),
  scenario('guarded', CASES, true),
];
