import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Connection, Contract } from '../../../model/policy.js';
import { SERVER_FILE } from '../../../model/contract.js';
import { loadSecrets } from '../contract/secrets.js';
import { DEFAULT_TIMEOUT_SECONDS, type Probe, type ProbeOptions, type Status } from './model.js';
import { lacking, probe } from './probe.js';
import type { Target } from './targets.js';

/** Probes a target in the way that its harness would reach it. */
export async function attempt(
  target: Target,
  env: NodeJS.ProcessEnv,
  timeoutSeconds: number | undefined,
): Promise<Probe> {
  const { connection, contract, directory } = target;
  if (!connection) return untried('failed', 'has no command or address that its agent can use');
  if (connection.enabled === false) return { status: 'disabled', milliseconds: 0 };
  if (target.needsHarness) {
    return untried(
      'needs-login',
      'was not started: it needs a value that only its agent can supply',
    );
  }

  const options = { directory, env, timeoutSeconds: timeoutSeconds ?? patienceFor(connection) };
  if (contract) return probeContract(contract, connection, options);

  const first = await probe(connection, options);
  if (first.status !== 'failed' || !target.triesSse) return first;
  const second = await probe({ ...connection, transport: 'sse' }, options);
  return second.status === 'ok' || second.status === 'needs-login' ? second : first;
}

/** A long `timeout` is meant for tool calls, and a short one also limits connecting in OpenCode. */
function patienceFor({ timeout }: Connection): number {
  return Math.min(timeout ? timeout / 1000 : Infinity, DEFAULT_TIMEOUT_SECONDS);
}

/** Its secrets may come from a file, and a handshake needs none of them. */
async function probeContract(
  terms: Contract,
  connection: Connection,
  options: ProbeOptions,
): Promise<Probe> {
  if (!existsSync(join(options.directory, SERVER_FILE))) {
    return untried('failed', 'is not installed: `checkrein sync` writes it');
  }
  const { missing } = loadSecrets({ terms, ...options });
  return missing.length > 0 ? lacking(missing) : probe({ ...connection, env: new Map() }, options);
}

function untried(status: Status, detail: string): Probe {
  return { status, detail, milliseconds: 0 };
}
