import { serverRefusal } from '../../harnesses/common/servers/limits.js';
import type { FileEntry } from '../../harnesses/entry.js';
import {
  CONTRACTS_FILE,
  contractServerName,
  SERVER_FILE,
  type StoredContracts,
} from '../../model/contract.js';
import type { Contract, Server } from '../../model/policy.js';
import { decodeText, encodeText } from '../../files/workspace/text.js';
import type { Compiled, CompileInput } from './model.js';
import { vendoredEntries } from './vendored.js';

/**
 * Agents start a server in the session's folder, which may be below the project's, and they share
 * no variable for the root. So this looks upward for the file that is named after it. It holds
 * nothing that a harness or a shell would expand.
 */
const LAUNCHER =
  "let f=process.argv[1],up='',n=40;" +
  "while(!fs.existsSync(up+f))if(n--)up+='../';else throw Error('No '+f);" +
  'import(url.pathToFileURL(up+f))';

/** The agent must wait longer than the contract does, or it would never hear of a timeout. */
const MARGIN_SECONDS = 10;

export function contractServer({ name, secrets, timeout, origin }: Contract): Server {
  return {
    name: contractServerName(name),
    transport: 'stdio',
    command: ['node'],
    args: [['-e'], [LAUNCHER], [SERVER_FILE], ['--contract'], [name]],
    env: new Map(secrets.map((variable) => [variable, [{ variable }]])),
    headers: new Map(),
    timeout: Math.ceil(timeout + MARGIN_SECONDS) * 1000,
    origin,
  };
}

/** Where a harness cannot pass a secret by reference, a contract with a file still works. */
export function contractServers({ policy, setups }: CompileInput): Server[] {
  const listed = setups.filter(({ active }) => active).map(({ harness }) => harness);

  return policy.contracts.flatMap((contract) => {
    const server = contractServer(contract);
    const unable = listed.filter((harness) => serverRefusal(harness, server.name, server));
    if (contract.secretsFrom === undefined || unable.length === 0) return [server];

    const able = listed.filter((harness) => !unable.includes(harness));
    return [
      { ...server, harnesses: able.map(({ id }) => id) },
      { ...server, harnesses: unable.map(({ id }) => id), env: new Map() },
    ];
  });
}

/** The server and the terms that it reads. A project with no contract gets neither. */
export function compileContracts({ workspace, policy }: CompileInput): Partial<Compiled> {
  const [first] = policy.contracts;
  if (!first) return {};

  const entries = [
    ...vendoredEntries(workspace, 'contract-server.mjs'),
    termsFile(policy.contracts),
  ];
  const purpose = { kind: 'contract', name: first.name, origin: first.origin } as const;
  return { entries: entries.map((entry) => ({ entry, purpose })) };
}

function termsFile(contracts: Contract[]): FileEntry {
  const stored: StoredContracts = {
    version: 1,
    contracts: contracts
      .toSorted((one, other) => (one.name < other.name ? -1 : 1))
      .map(({ name, commands, extraArgs, secrets, secretsFrom, timeout }) => {
        return { name, commands, extraArgs, secrets, secretsFrom, timeout };
      }),
  };
  return {
    shape: 'file',
    file: CONTRACTS_FILE,
    content: encodeText(`${JSON.stringify(stored, null, 2)}\n`),
    judge: (current) => (holds(current, stored) ? 'same' : 'edited'),
  };
}

/** A formatter may lay the file out anew. */
function holds(bytes: Uint8Array, stored: StoredContracts): boolean {
  try {
    return JSON.stringify(JSON.parse(decodeText(bytes)?.trim() ?? '')) === JSON.stringify(stored);
  } catch {
    return false;
  }
}
