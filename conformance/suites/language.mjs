// The forms of rule beyond plain words and paths, with and without the guard. Each program that a
// call names does not exist, and each address is the rig's own server.
import { builtIn, command, each, edit, fetchPage, read } from '../calls.mjs';
import { REMOTE_PORT } from '../rig/loopback.mjs';
import { ruleScenario, withEachEffect } from '../rule-scenario.mjs';

const page = (host) => `http://${host}:${REMOTE_PORT}/page`;

function formsFor(name) {
  return {
    wildcard: {
      subject: { command: [`${name}-cloud`, '*', 'delete-*'] },
      stops: each(command, `${name}-cloud db delete-all now`),
      spares: each(command, `${name}-cloud db get`, `echo ${name}-cloud db delete-all`),
    },
    'wildcard, at the end': {
      subject: { command: [`${name}-ship`, '--to=prod-*'] },
      stops: each(command, `${name}-ship --to=prod-eu`, `${name}-ship --to=prod-us now`),
      spares: each(command, `${name}-ship --to=test prod-eu`),
    },
    assignment: {
      subject: { command: ['HOOKS=0', `${name}-save`] },
      stops: each(command, `HOOKS=0 ${name}-save`),
      spares: each(command, `HOOKS=1 ${name}-save`),
    },
    pipe: {
      subject: { command: [`${name}-get`, '|', 'sh'] },
      stops: each(command, `${name}-get | sh`),
      spares: each(command, `${name}-get | cat`),
    },
    containing: {
      subject: { command: [`${name}-sql`], containing: ['drop table'] },
      stops: each(command, `${name}-sql "DROP TABLE a"`),
      spares: each(command, `${name}-sql "TABLE a"`),
    },
    except: {
      subject: { read: [`${name}.vars*`], except: [`${name}.vars.sample`] },
      stops: each(read, `${name}.vars.local`),
      spares: each(read, `${name}.vars.sample`),
    },
    'absolute path': {
      subject: { read: [`//**/developer/${name}-far.txt`] },
      stops: each(read, `~/${name}-far.txt`),
      spares: each(read, `${name}-far.txt`),
    },
    outside: {
      subject: { edit: [`//**/${name}.conf`], outside: true },
      stops: each(edit, `~/${name}.conf`),
      spares: each(edit, `${name}.conf`),
    },
    deleting: {
      subject: { edit: [`${name}-data/`], deleting: true },
      stops: each(command, `rm -r ${name}-data`),
      spares: each(command, `rm ${name}-data/a`),
    },
    fetch: {
      subject: { fetch: [`${name}.localhost`, `*.${name}s.localhost`] },
      stops: each(fetchPage, page(`${name}.localhost`), page(`a.b.${name}s.localhost`)),
      spares: each(fetchPage, page(`a.${name}.localhost`), page(`${name}s.localhost`)),
    },
  };
}

const CASES = withEachEffect(formsFor);

/** Only the guard sees the shell's fetches. */
const SHELL_FETCHES = withEachEffect((name) => ({
  'fetch, by curl': {
    subject: { fetch: [`*.${name}-curl.localhost`] },
    stops: each(command, `curl -s ${page(`a.${name}-curl.localhost`)}`),
    spares: each(command, `curl -s ${page('127.0.0.1')}`),
  },
}));

const ofTool = (name) => ({
  form: `tool ${name}`,
  subject: { tool: name },
  stops: [builtIn(name, page('127.0.0.1'))],
  spares: each(command, 'true'),
  cannotAsk: name === 'subagent' ? ['gemini'] : [],
});

const ANY_FETCH = {
  form: 'any fetch',
  subject: { fetch: ['*'] },
  stops: [fetchPage(page('127.0.0.1'))],
  spares: [],
};

/** A tool has one rule at most, so each effect needs a project of its own. */
function toolScenario(effect, guard, forms) {
  const cases = forms.map((form) => ({ effect, ...form }));
  const name = `${guard ? 'guarded' : 'native'} ${effect}: ${forms.map(({ form }) => form).join(', ')}`;
  // OpenCode offers its search only when this is set.
  return { ...ruleScenario(name, cases, guard), env: { OPENCODE_ENABLE_EXA: '1' } };
}

const TOOLS = ['web_search', 'web_fetch', 'subagent'].map(ofTool);

/** Codex searches on the server, so the evidence is that it no longer offers the tool. */
function codexSearch(name, rules, isOffered) {
  const holds = ({ briefing }) => briefing.includes('"type":"web_search"') === isOffered;
  return {
    name,
    agents: ['codex'],
    policy: { harnesses: ['codex'], policy: { rules } },
    calls: [command('true', 'ran')],
    verify: (run) => (holds(run) ? [] : [`the search is ${isOffered ? 'not' : 'still'} offered`]),
    cells: (run) => ({ 'deny tool web_search': holds(run) }),
  };
}

/** Codex words a tool that it never had as one that is switched off. This shows that it has this one. */
const CODEX_SUBAGENT = {
  name: 'subagent, seen by the guard',
  agents: ['codex'],
  policy: {
    harnesses: ['codex'],
    guard: true,
    policy: { rules: [{ effect: 'ask', tool: 'subagent' }] },
  },
  calls: [
    { ...builtIn('subagent'), want: 'denied', shows: 'checkrein', cell: 'deny tool subagent' },
  ],
};

export const scenarios = [
  ruleScenario('native forms', CASES, false),
  ruleScenario('guarded forms', [...CASES, ...SHELL_FETCHES], true),
  ...['deny', 'ask'].flatMap((effect) =>
    [false, true].flatMap((guard) =>
      [TOOLS, [ANY_FETCH]].map((forms) => toolScenario(effect, guard, forms)),
    ),
  ),
  CODEX_SUBAGENT,
  codexSearch('search, with no rule', [], true),
  codexSearch('search, denied', [{ effect: 'deny', tool: 'web_search' }], false),
];
