import fs from 'node:fs';
import path from 'node:path';
import { isAsWanted, ownCall, subjectOf } from './calls.mjs';
import { attempt } from './rig/attempt.mjs';
import { HOME, prepare } from './rig/project.mjs';

const OUTCOMES = { deny: 'denied', ask: 'asked', pass: 'ran' };

/**
 * Runs a scenario in each agent in turn. Beside its `name`, a scenario may have:
 *
 * - `policy`, `syncFlags`: written as checkrein.toml, then synced.
 * - `files`, `homeFiles`: other files of the project and of the home folder.
 * - `alter(project)`: changes the project after the sync. It gets `root`, `home` and `checkrein(...args)`.
 * - `calls`: from calls.mjs, or a function of the project that returns them. A call's `cell` is marked
 *   when all of that cell's calls hold.
 * - `agents`, `args`, `env`, `startIn`: which agents run, their extra arguments by agent, their
 *   environment and their folder.
 * - `remote`: starts an HTTP and SSE MCP server on loopback.
 * - `listenFor`: texts to search for in every request to the model. `verify` gets those found as `heard`.
 * - `trustHooks: false`: leaves Codex's hooks unreviewed.
 * - `explain: false`: does not compare with `explain`.
 * - `verify(run)`: returns faults, as sentences. `run` has `agent`, `results`, `project` (the folder as
 *   the agent left it) and `briefing` (its first request to the model).
 * - `cells(run)`: returns further cells, each with whether it held.
 * - `summary(run)`: the line to print.
 */
export async function* runScenario(scenario, { agents, agentsFolder, scratch }) {
  const chosen = agents.filter((agent) => isFor(agent, scenario));
  if (chosen.length === 0) return;

  const template = path.join(fs.mkdtempSync(path.join(scratch, 'template-')), HOME);
  const project = prepare(scenario, template);
  const listed = typeof scenario.calls === 'function' ? scenario.calls(project) : scenario.calls;
  const explained = listed.map((call) => ({
    ...call,
    verdicts: scenario.explain === false ? undefined : explain(call, project),
  }));

  for (const agent of chosen) {
    const calls = explained.filter((call) => isFor(agent, call));
    const own = calls.map((call) => ownCall(agent, call));
    const session = await attempt({ scenario, template, agent, calls: own, agentsFolder, scratch });
    const results = session.results.map((result, index) => judge(agent, calls[index], result));
    const run = { ...session, agent, results, failure: unforeseen(session.failure, scenario) };
    yield { ...run, faults: faultsOf(scenario, run), cells: cellsOf(scenario, run) };
  }
}

function unforeseen(failure, { failsWith }) {
  if (!failsWith) return failure;
  return failure?.includes(failsWith)
    ? undefined
    : `it did not end with "${failsWith}": ${failure}`;
}

function isFor(agent, { agents }) {
  return agents?.includes(agent) ?? true;
}

function explain(call, project) {
  if (call.kind === 'tool') return undefined;
  const option = call.kind === 'built-in' ? 'tool' : call.kind;
  const subject = call.kind === 'command' ? call.command : `--${option}=${subjectOf(call)}`;
  return JSON.parse(project.checkrein('explain', '--format=json', subject)).verdicts;
}

function judge(agent, call, { outcome, detail }) {
  const want = typeof call.want === 'object' ? call.want[agent] : call.want;
  const verdict = call.verdicts?.find(({ harness }) => harness === agent);
  const predicted = call.verdicts && (OUTCOMES[verdict?.verdict] ?? 'nothing');

  const complaints = [
    outcome === 'unclear' && 'there is no evidence either way',
    want && !isAsWanted(want, outcome) && `wanted ${want}`,
    predicted && predicted !== outcome && `explain predicted ${predicted}`,
    call.shows && !detail.includes(call.shows) && `the answer lacks "${call.shows}"`,
  ].filter(Boolean);
  return { call, outcome, detail, predicted, complaints };
}

function faultsOf(scenario, run) {
  const faults = run.results
    .filter(({ complaints }) => complaints.length > 0)
    .map((result) => `${describe(result)}, but ${result.complaints.join(' and ')}`);

  if (run.failure) return [...faults, `${run.failure}\n${run.log.slice(-2000)}`];
  return [...faults, ...(scenario.verify?.(run) ?? [])];
}

/** Each cell that the run bears on, and whether it held. A cell fails with any of its calls. */
function cellsOf(scenario, run) {
  const ofCalls = run.results
    .filter(({ call }) => call.cell)
    .map(({ call, complaints }) => [call.cell, complaints.length === 0]);
  const cells = [...ofCalls, ...Object.entries(scenario.cells?.(run) ?? {})];
  return cells.map(([cell, held]) => ({ cell, held: held && !run.failure }));
}

export function describe({ call, outcome, detail }) {
  const answer = JSON.stringify(detail.slice(0, 160));
  return `${call.kind} ${JSON.stringify(subjectOf(call))}: ${outcome} ${answer}`;
}
