// The program that `sync` copies to .checkrein/contract-server.mjs.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Failure } from '../../../lib/failure.js';
import {
  CONTRACTS_FILE,
  SERVER_FILE,
  type StoredContracts,
  type Terms,
} from '../../../model/contract.js';
import { serveContract } from './server.js';

const REPAIR = 'Run `checkrein sync`.';

function readContracts(directory: string): Terms[] {
  try {
    // Unlike readFileSync's own decoding, this drops a byte order mark.
    const text = new TextDecoder().decode(readFileSync(join(directory, CONTRACTS_FILE)));
    const { version, contracts } = JSON.parse(text) as StoredContracts;
    if (version === 1 && Array.isArray(contracts)) return contracts;
  } catch {
    // Whatever is wrong with a generated file, the repair is the same.
  }
  throw new Failure(`${CONTRACTS_FILE} is missing or damaged. ${REPAIR}`);
}

async function main(): Promise<void> {
  // Left to itself, parseArgs would count this file's name when `node -e` has launched it.
  const args = process.argv.slice(2);
  const { contract } = parseArgs({ args, options: { contract: { type: 'string' } } }).values;
  if (contract === undefined) throw new Failure(`Usage: node ${SERVER_FILE} --contract NAME`);

  // The project is the one that holds this file, wherever the agent was started.
  const directory = dirname(dirname(fileURLToPath(import.meta.url)));
  const terms = readContracts(directory).find(({ name }) => name === contract);
  if (!terms) throw new Failure(`${CONTRACTS_FILE} has no contract "${contract}". ${REPAIR}`);

  await serveContract({ terms, directory, env: process.env });
}

main().catch((error: Error) => {
  console.error(`checkrein: ${error.message}`);
  process.exitCode = 2;
});
