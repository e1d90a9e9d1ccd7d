import * as z from 'zod/mini';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import { listedNames } from '../../lib/text/wording.js';
import { GRANT_KINDS, SHARED_FOLDER, type SharedSource } from '../../model/policy.js';
import type { Form } from '../forms/fields.js';
import { TEXT, valueType } from '../forms/value-types.js';

// Both go on git's command line. So no part may start with `-`, which git or ssh would take for
// an option, and an address may not name a transport, as `ext::` does, which runs a program.
const USER = String.raw`(?:\w[\w.+-]*@)?`;
const HOST = String.raw`(?:\w[\w.-]*|\[[\da-fA-F:]+\])`;
const CHARACTER = String.raw`[^\s\x00-\x1f\\?#]`;
const ADDRESSES = [
  String.raw`(?:https?|ssh)://${USER}${HOST}(?::\d+)?/(?!-)${CHARACTER}+`,
  String.raw`file:///[^\x00-\x1f]+`,
  String.raw`${USER}${HOST}:(?![-:]|//)${CHARACTER}+`,
];

export const GIT_ADDRESS = valueType(
  z.string().check(z.regex(new RegExp(`^(?:${ADDRESSES.join('|')})$`))),
  'an `https://`, `ssh://`, `file:///` or `git@host:path` address, with no password in it',
);

export const GIT_REF = valueType(
  // oxlint-disable-next-line no-control-regex
  z.string().check(z.regex(/^(?![-+/.])(?!.*(?:\.\.|@\{))[^\s\x00-\x1f~^:?*[\\]+$/)),
  'the name of a branch or a tag, or a full commit hash',
);

export const SHARED_INCLUDE = {
  noun: 'A shared policy',
  fields: {
    git: {
      ...GIT_ADDRESS,
      required: true,
      description: 'The repository that publishes it.',
      example: 'git = "https://example.com/acme/policies.git"',
    },
    ref: {
      ...GIT_REF,
      required: true,
      description: 'The branch, tag or commit to follow.',
      example: 'ref = "v1"',
    },
    path: {
      ...TEXT,
      required: true,
      description: 'Its file in that repository, or a pattern for several.',
      example: 'path = "infra/tuff.toml"',
    },
    allow: {
      ...valueType(z.array(z.enum(GRANT_KINDS)), `a list of ${listedNames(GRANT_KINDS, 'or')}`),
      description: 'What it may bring besides rules.',
      example: 'allow = ["servers"]',
    },
  },
} satisfies Form;

/** The parts of a valid address. `file://` has no host, and `path` has no `.git` at its end. */
export function splitAddress(git: string): { host: string; path: string } {
  const form = git.includes('://')
    ? /^\w+:\/\/(?:[^@/]*@)?(?<host>[^/]*?)(?::\d+)?\/(?<path>.*)$/
    : /^(?:[^@:]*@)?(?<host>\[.*?\]|[^:]*):\/?(?<path>.*)$/;
  const { host = '', path = '' } = form.exec(git)?.groups ?? {};
  return { host: host.toLowerCase(), path: path.replace(/(?:\.git)?\/?$/, '') };
}

/** `host/owner/name`: the same for every spelling of one repository's address. */
export function repositoryOf(git: string): string {
  const { host, path } = splitAddress(git);
  return `${host}/${host ? path.toLowerCase() : path}`;
}

/** The project's folder for a shared policy's copy. A change of `ref` keeps it, for a short diff. */
export function copyFolder({ git, path }: Pick<SharedSource, 'git' | 'path'>): string {
  const repository = repositoryOf(git);
  const name = repository.slice(repository.lastIndexOf('/') + 1).replace(/[^\w-]/g, '_');
  const digest = fingerprint(`${repository}\n${path}`).slice(0, 8);
  return `${SHARED_FOLDER}/${name.slice(0, 40)}-${digest}`;
}

/** A shared policy, as a message names it. */
export function sharedName({ git, path }: Pick<SharedSource, 'git' | 'path'>): string {
  return `\`${path}\` of ${git}`;
}
