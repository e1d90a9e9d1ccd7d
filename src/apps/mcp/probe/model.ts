/**
 * - `ok`: it completed the handshake and listed its tools.
 * - `needs-login`: it is up, and wants credentials that only a person can give.
 * - `disabled`: it is switched off, and was not started.
 * - `missing-variable`: a variable that it refers to is unset, so it was not started.
 * - `timeout`, `failed`: it did not answer in time, or could not be used.
 */
export type Status = 'ok' | 'needs-login' | 'disabled' | 'missing-variable' | 'timeout' | 'failed';

/** What became of one attempt to reach a server. Nothing in it is a secret. */
export interface Probe {
  status: Status;
  /** The names of its tools, when it listed them. */
  tools?: string[];
  milliseconds: number;
  /** What happened, to follow the server's name: "exited with code 1". */
  detail?: string;
  /** The variables that are unset. */
  missing?: string[];
  /** The last lines that a failed server printed. */
  output?: string[];
}

export interface ProbeOptions {
  /** Where a stdio server starts. */
  directory: string;
  /** What references are resolved against. */
  env: NodeJS.ProcessEnv;
  /** For the start, the handshake and the listing together. */
  timeoutSeconds: number;
}

/** Long enough for `npx` to fetch a package on a cold cache. */
export const DEFAULT_TIMEOUT_SECONDS = 30;

export function isUnhealthy({ status }: Pick<Probe, 'status'>): boolean {
  return status === 'missing-variable' || status === 'timeout' || status === 'failed';
}
