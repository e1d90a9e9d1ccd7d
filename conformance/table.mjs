import fs from 'node:fs';
import path from 'node:path';
import { format, resolveConfig } from 'prettier';
import { nameOf } from './calls.mjs';
import { readIfPresent } from './rig/files.mjs';

const RECORD = path.join(import.meta.dirname, 'tested.json');
const OBSERVED = path.join(import.meta.dirname, 'observed.json');
const MODULE = path.join(import.meta.dirname, '../src/harnesses/tested.ts');

/** Keeps what the agents did with hand-written rules, so that `npm test` can hold `explain` to it. */
export async function recordOutcomes(runs) {
  const record = readRecord(OBSERVED);
  for (const { agent, results } of runs.filter(({ failure }) => !failure)) {
    record[agent] = Object.fromEntries(results.map(({ call, outcome }) => [nameOf(call), outcome]));
  }
  await write(OBSERVED, JSON.stringify(record));
}

/**
 * Replaces what the given suites showed in the given agents, and keeps the rest. What was seen in
 * another version of an agent is dropped, so one version stands behind all of its marks.
 */
export async function recordCells(runs, versions) {
  const record = readRecord(RECORD);

  for (const { agent, suite } of runs) {
    const version = versions[agent];
    if (record[agent]?.version !== version) record[agent] = { version, suites: {} };

    const cells = heldCells(runs.filter((run) => run.agent === agent && run.suite === suite));
    record[agent].suites[suite] = cells.length > 0 ? cells : undefined;
  }

  await write(RECORD, JSON.stringify(record));
  await write(MODULE, moduleOf(record));
}

function heldCells(runs) {
  const cells = runs.flatMap((run) => run.cells);
  const failed = new Set(cells.filter(({ held }) => !held).map(({ cell }) => cell));
  return [...new Set(cells.map(({ cell }) => cell))].filter((cell) => !failed.has(cell));
}

function moduleOf(record) {
  const versions = {};
  const cells = {};
  for (const [agent, { version, suites }] of Object.entries(record)) {
    versions[agent] = version;
    const shown = new Set(Object.values(suites).flatMap((held) => held ?? []));
    for (const cell of shown) (cells[cell] ??= []).push(agent);
  }
  return `// Written by \`npm run conformance\`. Do not edit: a cell is here only because a run showed it.
import type { HarnessId } from '../model/harness-ids.js';

/** The version in which each harness was run. */
export const TESTED_VERSIONS: Partial<Record<HarnessId, string>> = ${JSON.stringify(versions, null, 1)};

/**
 * For each cell, the harnesses in which it came out as the matrix says. A rule's cell is its effect
 * and shape, such as \`deny mcp tool\` or \`guarded deny mcp tool\`.
 */
export const TESTED_CELLS: Record<string, HarnessId[]> = ${JSON.stringify(cells)};
`;
}

function readRecord(file) {
  return JSON.parse(readIfPresent(file) ?? '{}');
}

async function write(filepath, text) {
  const options = await resolveConfig(filepath);
  fs.writeFileSync(filepath, await format(text, { ...options, filepath }));
}
