import { posix } from 'node:path';
import { Failure } from '../../lib/failure.js';
import type { SharedSource } from '../../model/policy.js';
import {
  GIT_ADDRESS,
  GIT_REF,
  repositoryOf,
  splitAddress,
} from '../../policy/includes/shared-source.js';

/** A shared policy that a project must include. What it leaves out is the project's choice. */
export interface Requirement {
  git: string;
  path?: string;
  ref?: string;
}

const SHORT_FORM = /^(?<name>[\w.-]+\/[\w.-]+)(?:\/+(?<path>[^@:]+))?(?:@(?<ref>.+))?$/;
const LONG_FORM =
  /^(?<git>(?:\w+:\/\/(?:[^@/]*@)?[^@/]*\/|[^/:]+:)[^@]+?)(?:\/\/(?<path>[^@]+))?(?:@(?<ref>.+))?$/;

/** `OWNER/REPO[/PATH][@REF]` on the server, or `ADDRESS[//PATH][@REF]` anywhere. */
export function parseRequirement(line: string, serverUrl: string): Requirement {
  const text = line.trim();
  const {
    name,
    git: address,
    path,
    ref,
  } = (SHORT_FORM.exec(text) ?? LONG_FORM.exec(text))?.groups ?? {};
  const git = name ? `${new URL(serverUrl).origin}/${name}` : address;

  const validRef = ref === undefined || GIT_REF.schema.safeParse(ref).success;
  if (git === undefined || !GIT_ADDRESS.schema.safeParse(git).success || !validRef) {
    // The line is not repeated, because an address with a password in it is one way to get here.
    throw new Failure(
      'Each line of `require` must be OWNER/REPO/PATH@REF or ADDRESS//PATH@REF, with no password. The path and the ref may be left out.',
    );
  }
  return { git, ...(path && { path: posix.normalize(path) }), ...(ref && { ref }) };
}

/** The line of `require` for a shared policy. The short form would mean another host elsewhere. */
export function requirementLine({ git, path, ref }: SharedSource): string {
  const { host, path: name } = splitAddress(git);
  return host === 'github.com' ? `${name}/${path}@${ref}` : `${git}//${path}@${ref}`;
}

/** Whether the include is of the required repository and path. Its ref is a separate question. */
export function names(requirement: Requirement, include: SharedSource): boolean {
  const samePath = requirement.path === undefined || requirement.path === include.path;
  return samePath && repositoryOf(requirement.git) === repositoryOf(include.git);
}
