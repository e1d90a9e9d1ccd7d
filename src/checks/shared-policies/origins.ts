import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { addressOn, hostEnvironment, type Host } from './host.js';
import { openOrigin, type Origin } from './origin.js';
import { LookupFailure } from './run-git.js';

export interface Access {
  env: NodeJS.ProcessEnv;
  /** When given, nothing is fetched from anywhere else. */
  host?: Host;
}

/** The repositories that one run reads. Each is contacted once, even when that fails. */
export interface Origins {
  /** Throws a `LookupFailure` when the repository cannot be read. */
  open(git: string): Origin;
  /** What to do about such a failure. */
  advice: string;
  /** Deletes all that was fetched. */
  close(): void;
}

const USER_ADVICE =
  'Check the address and the ref, and that `git ls-remote` can read it from here.';
const WORKFLOW_ADVICE =
  'Check the address and the ref. For a private repository, give the `policy-token` input a token that can read it.';

export function openOrigins({ env, host }: Access): Origins {
  const opened = new Map<string, Origin | LookupFailure>();
  const folders: string[] = [];

  const contact = (git: string): Origin | LookupFailure => {
    const address = host ? addressOn(host, git) : git;
    if (address === undefined) {
      return new LookupFailure(`The Action fetches only from ${host?.serverUrl}.`);
    }
    const folder = mkdtempSync(join(tmpdir(), 'checkrein-'));
    folders.push(folder);
    try {
      return openOrigin(address, folder, host ? hostEnvironment(host, env) : env);
    } catch (error) {
      if (error instanceof LookupFailure) return error;
      throw error;
    }
  };

  return {
    advice: host ? WORKFLOW_ADVICE : USER_ADVICE,
    open(git) {
      const origin = opened.get(git) ?? contact(git);
      opened.set(git, origin);
      if (origin instanceof LookupFailure) throw origin;
      return origin;
    },
    close() {
      for (const folder of folders) rmSync(folder, { recursive: true, force: true });
    },
  };
}

export function withOrigins<Result>(access: Access, use: (origins: Origins) => Result): Result {
  const origins = openOrigins(access);
  try {
    return use(origins);
  } finally {
    origins.close();
  }
}
