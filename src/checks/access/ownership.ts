import { parseDocument } from '../../files/documents/parse.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import type { Hook } from '../../model/policy.js';
import { canonical, itemsOf, pairsOf, isTable, type Value } from '../../files/documents/value.js';
import { decodeText } from '../../files/workspace/text.js';
import type { Workspace } from '../../files/workspace/workspace.js';
import { readVendored } from '../../files/workspace/bundled.js';
import { GUARD_FILE, GUARD_FOLDER } from '../../guard/rules-file.js';
import type { Launch } from '../../harnesses/common/access/model.js';
import { commandsIn } from '../../harnesses/common/hooks/identity.js';
import { supported } from '../../harnesses/common/unsupported.js';
import type { Entry } from '../../harnesses/entry.js';
import type { Harness } from '../../harnesses/harness.js';
import { judgeVendored } from '../../plan/compile/released.js';
import type { Project } from '../../plan/project/model.js';
import { isReformatted } from '../../plan/whole-file.js';
import type { Script } from './scripts.js';
import { rememberedFor } from '../../lib/collections/remembered.js';
import type { Compiled } from '../../plan/compile/model.js';

/** What checkrein writes for one agent. It goes by what is compiled, never by a mark or the lock. */
export interface Ownership {
  /** Both versions have a policy that loads, so `policy-weakened` speaks for what it states. */
  isCompared: boolean;
  wantsGuard: boolean;
  wantsMask: boolean;
  /** It is, word for word, how checkrein starts a program of its own. */
  runsOurProgram(launch: Launch): boolean;
  /** It is one of the hooks that hide credentials. */
  masks(launch: Launch): boolean;
  /** Those programs, for such a launch. */
  programsOf(launch: Launch): Script[] | undefined;
  /** The hook of the policy that it is compiled from. */
  hookOf(launch: Launch): Hook | undefined;
  /** The file is a program as some release of checkrein shipped it, or as the policy compiles it. */
  isReleased(file: string): boolean;
  isCompiledFile(file: string): boolean;
}

const PROGRAMS = ['guard.mjs', 'contract-server.mjs'] as const;
const OUR_PROGRAM = /\.checkrein\/[\w-]+\.mjs/g;

export function ownership(project: Project, harness: Harness, isCompared: boolean): Ownership {
  const { workspace, compiled } = project;
  // Agents load each other's hook files, so an entry is ours whichever agent it was written for.
  const wanted = besideRules(compiled);
  const guards = wanted.filter(({ purpose }) => purpose.kind === 'guard');
  const wiring = supported(harness.guard);
  const registrations = (['required', 'if-available'] as const).flatMap(
    (mode) => wiring?.register({ mode, prefix: workspace.prefix, toRoot: '' }) ?? [],
  );
  const starters = guards.flatMap((one) => (one.harness ? one.entry : []));
  const own = new Set([...registrations, ...starters].flatMap(keysOf));
  const { mask } = project.policy.protections;
  const masking = new Set(
    guards.flatMap(({ entry, purpose }) => (mask && purpose.origin === mask ? keysOf(entry) : [])),
  );
  const named = new Map(project.policy.hooks.map((hook) => [hook.name, hook]));
  const hooks = new Map(
    wanted
      .filter(({ purpose }) => purpose.kind === 'hook')
      .flatMap(({ entry, purpose }) =>
        keysOf(entry).map((key) => [key, named.get(purpose.name)] as const),
      ),
  );
  const files = new Map(
    wanted.flatMap(({ entry }) => (entry.shape === 'file' ? [[entry.file, entry] as const] : [])),
  );
  const fileKey = (file: string): string => {
    const [entry, read] = [files.get(file), workspace.bytes(file)];
    if (read.status !== 'read') return '';
    const key = fingerprint(read.content);
    if (!entry || key === fingerprint(entry.content)) return key;
    return isReformatted(entry, read.content) ? fingerprint(entry.content) : key;
  };
  const keyOf = (launch: Launch): string =>
    launch.kind === 'file' ? fileKey(launch.text) : handlerKey(launch.handler);
  const isCompiledFile = (file: string): boolean => {
    const entry = files.get(file);
    return entry !== undefined && fingerprint(entry.content) === fileKey(file);
  };

  return {
    isCompared,
    wantsGuard: guards.some((one) => one.harness === harness.id),
    wantsMask: mask !== undefined,
    runsOurProgram: (launch) => own.has(keyOf(launch)),
    masks: (launch) => masking.has(keyOf(launch)),
    programsOf(launch) {
      if (!own.has(keyOf(launch))) return undefined;
      const named = launch.text.match(OUR_PROGRAM) ?? [GUARD_FILE];
      return [...new Set(named)].map((file) => ({ file }));
    },
    hookOf: (launch) => hooks.get(keyOf(launch)),
    isReleased: (file) =>
      file.startsWith(`${GUARD_FOLDER}/`) && (isCompiledFile(file) || isShipped(workspace, file)),
    isCompiledFile,
  };
}

/** Rules are by far the most entries, and none of them starts a program. */
const besideRules = rememberedFor(({ entries }: Compiled) =>
  entries.filter(({ entry, purpose }) => purpose.kind !== 'rule' || entry.shape === 'file'),
);

function isShipped(workspace: Workspace, file: string): boolean {
  const name = PROGRAMS.find((program) => file === `${GUARD_FOLDER}/${program}`);
  const read = workspace.bytes(file);
  if (!name || read.status !== 'read') return false;
  return (
    judgeVendored(name)(read.content) === 'outdated' ||
    fingerprint(read.content) === fingerprint(readVendored(name))
  );
}

function keysOf(entry: Entry): string[] {
  const earlier = entry.formerly ?? [];
  if (entry.shape !== 'file') return handlersIn([entry.value, ...earlier]).map(handlerKey);
  // A whole file may be a list of hooks.
  const text = entry.file.endsWith('.json') ? decodeText(entry.content) : undefined;
  const hooks = text === undefined ? undefined : parseDocument('json', text).document?.value;
  return [fingerprint(entry.content), ...handlersIn([hooks ?? null, ...earlier]).map(handlerKey)];
}

/** The innermost tables that hold a command. */
function handlersIn(value: Value): Value[] {
  const inner = [...itemsOf(value), ...pairsOf(value).map(([, item]) => item)].flatMap(handlersIn);
  return inner.length === 0 && isTable(value) && commandsIn(value).length > 0 ? [value] : inner;
}

function handlerKey(handler: Value | undefined): string {
  return canonical(
    pairsOf(handler)
      .filter(([key]) => !key.startsWith('timeout'))
      .sort(([a], [b]) => (a < b ? -1 : 1)),
  );
}
