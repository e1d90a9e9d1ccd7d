import type { Contract } from './policy.js';

/** All that the server needs to know of a contract. */
export type Terms = Omit<Contract, 'origin'>;

/** What a server is tied to when it starts. No request can change it. */
export interface Binding {
  terms: Terms;
  /** The project's folder, where commands run. */
  directory: string;
  env: NodeJS.ProcessEnv;
}

/** The form of `CONTRACTS_FILE`. The vendored server reads it, and so needs no policy loader. */
export interface StoredContracts {
  version: 1;
  contracts: Terms[];
}

export const SERVER_FILE = '.checkrein/contract-server.mjs';
export const CONTRACTS_FILE = '.checkrein/contracts.json';
export const AUDIT_FOLDER = '.checkrein/audit';

export function contractServerName(contract: string): string {
  return `checkrein-${contract}`;
}
