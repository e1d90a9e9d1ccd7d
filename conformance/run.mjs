import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { AGENTS, install, installedVersion } from './agents.mjs';
import { describe, runScenario } from './scenario.mjs';
import { recordCells, recordOutcomes } from './table.mjs';

const SUITES = fs
  .readdirSync(path.join(import.meta.dirname, 'suites'))
  .map((file) => path.basename(file, '.mjs'));

const USAGE = `Usage: npm run conformance -- [SUITE...] [OPTION...]

Suites: ${SUITES.join(', ')}

  --agent ID       Only this agent, repeatable: ${Object.keys(AGENTS).join(', ')}
  --scenario TEXT  Only the scenarios whose name holds this text. Records nothing
  --agents DIR     Use the agents that npm has installed in this folder
  --newest         Install the newest agents rather than the pinned ones. Records nothing
  --verbose        Print every call, and keep the sessions' folders`;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    agent: { type: 'string', multiple: true },
    scenario: { type: 'string' },
    agents: { type: 'string' },
    newest: { type: 'boolean' },
    verbose: { type: 'boolean' },
    help: { type: 'boolean' },
  },
});
const suites = positionals.length > 0 ? positionals : SUITES;
const agents = options.agent ?? Object.keys(AGENTS);

if (options.help) stop(USAGE, 0);
if (!suites.every((suite) => SUITES.includes(suite))) stop(`Unknown suite.\n\n${USAGE}`);
if (!agents.every((agent) => Object.hasOwn(AGENTS, agent))) stop(`Unknown agent.\n\n${USAGE}`);
if (process.platform !== 'linux') stop('The agents are sealed in Linux namespaces. Use Linux.');

const ownFolder = path.join(import.meta.dirname, '../.build', options.newest ? 'newest' : 'pinned');
const agentsFolder = path.resolve(options.agents ?? ownFolder);
if (!options.agents) install(agentsFolder, agents, options);

const versions = Object.fromEntries(agents.map((id) => [id, installedVersion(agentsFolder, id)]));
for (const id of agents) if (!versions[id]) stop(`${agentsFolder} lacks ${AGENTS[id].name}.`);
console.log(agents.map((id) => `${id} ${versions[id]}`).join(', '));

const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'conformance-')));
const runs = [];
for (const suite of suites) runs.push(...(await runSuite(suite)));
if (runs.length === 0) stop('No scenario matches.');

if (!options.newest && !options.scenario) {
  await recordCells(runs, versions);
  await recordOutcomes(runs.filter(({ suite }) => suite === 'hand-written'));
}
if (options.verbose) console.log(`The sessions are in ${scratch}`);
else fs.rmSync(scratch, { recursive: true, force: true });

const predictions = runs.flatMap(({ results }) => results).filter(({ predicted }) => predicted);
const right = predictions.filter(({ predicted, outcome }) => predicted === outcome);
const faults = runs.flatMap((run) => run.faults);
console.log(`\nexplain predicted ${right.length} of ${predictions.length} outcomes.`);
console.log(`Sessions: ${runs.length}. Faults: ${faults.length}.`);
process.exitCode = faults.length > 0 ? 1 : 0;

async function runSuite(suite) {
  const { scenarios } = await import(`./suites/${suite}.mjs`);
  const done = [];

  for (const scenario of scenarios.filter(({ name }) => name.includes(options.scenario ?? ''))) {
    console.log(`\n${suite}: ${scenario.name}`);
    for await (const run of runScenario(scenario, { agents, agentsFolder, scratch })) {
      done.push({ ...run, suite });
      const summary = scenario.summary?.(run) ?? `calls: ${run.results.length}`;
      console.log(`  ${run.faults.length > 0 ? 'FAIL' : 'ok  '} ${run.agent}: ${summary}`);
      if (options.verbose) for (const result of run.results) console.log(`    ${describe(result)}`);
      for (const fault of run.faults) console.log(`    ! ${fault}`);
    }
  }
  return done;
}

function stop(message, status = 2) {
  (status === 0 ? console.log : console.error)(message);
  process.exit(status);
}
