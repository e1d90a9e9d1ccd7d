// Makes a scenario of rules, each with the calls that it `stops` and `spares`. What a call wants follows
// from the level that `check` reports, so a cell is marked only when the agent does what checkrein says.
import { AGENTS } from './agents.mjs';
import { stdioServer } from './calls.mjs';

/** Each form of rule with each effect. `formsFor` names a rule's calls after its effect. */
export function withEachEffect(formsFor) {
  return ['deny', 'ask'].flatMap((effect) =>
    Object.entries(formsFor(effect)).map(([form, rule]) => ({ effect, form, ...rule })),
  );
}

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
    // A search or a subagent that nothing stops would reach beyond the rig.
    const stopping = Object.keys(want).filter((agent) => want[agent] !== 'ran');
    const agentsFor = ({ kind, agents }) =>
      kind === 'built-in' ? agents.filter((agent) => stopping.includes(agent)) : agents;
    return [
      ...rule.stops.map((call) => ({ ...call, agents: agentsFor(call), cell, want })),
      ...rule.spares.map((call) => ({ ...call, cell, want: 'ran' })),
    ];
  });
}

function wanted({ effect, cannotAsk = [] }, { harness, level }, guard) {
  if (level === 'unsupported') return 'ran';
  if (effect === 'deny') return 'denied';
  // A hook that cannot ask refuses instead. `explain` must still say which of the two happens.
  return guard && ['codex', 'opencode', ...cannotAsk].includes(harness) ? 'stopped' : 'asked';
}

export function ruleScenario(name, cases, guard) {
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
    files: {
      '.gemini/settings.json': { context: { includeDirectories: ['~'] } },
      // Otherwise Claude Code first asks its maker about a host.
      '.claude/settings.json': { skipWebFetchPreflight: true },
    },
    remote: true,
    syncFlags: ['--accept-unenforced'],
    calls: (project) => callsFor(cases, project, guard),
  };
}
