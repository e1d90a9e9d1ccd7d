import { posix } from 'node:path';
import type { HarnessId } from '../../model/harness-ids.js';
import type { Hook, PortableHook } from '../../model/policy.js';
import type { HookDialect } from '../../harnesses/common/hooks/dialect.js';
import { markOf } from '../../harnesses/common/hooks/identity.js';
import { whyLacking } from '../../harnesses/common/hooks/support.js';
import { isUnsupported, supported } from '../../harnesses/common/unsupported.js';
import type { Entry } from '../../harnesses/entry.js';
import type { Refusal } from '../../harnesses/harness.js';
import { fragmentEntries, fragmentRefusal } from './hook-fragments.js';
import { hookNotes, standingHookNotes, type PlacedHook } from './hook-notes.js';
import type { Compiled, CompileInput, Gap, Purpose, Setup } from './model.js';
import { isForHarness } from '../../model/rule.js';

const LEAVE_IT_OUT = 'Give the hook a `harnesses` list that leaves this agent out.';

/** Gives each listed harness an entry of its own for every hook that is meant for it. */
export function compileHooks(input: CompileInput): Partial<Compiled> {
  const placed: PlacedHook[] = [];
  const gaps: Gap[] = [];

  for (const setup of input.setups.filter(({ active }) => active)) {
    const { harness } = setup;
    for (const hook of input.policy.hooks.filter((one) => isFor(harness.id, one))) {
      const outcome = placeHook(input, setup, hook);
      if ('entries' in outcome) placed.push(outcome);
      else gaps.push({ ...purposeOf(hook), harness: harness.id, ...outcome });
    }
  }

  const entries = placed.flatMap(({ hook, setup: { harness }, dialect, entries: own }) =>
    [...(dialect.table?.preamble ?? []), ...own].map((entry) => ({
      entry,
      purpose: purposeOf(hook),
      harness: harness.id,
    })),
  );
  return {
    entries,
    gaps,
    notes: [...hookNotes(input, placed), ...unplacedNotes(input)],
    standingNotes: standingHookNotes(input, placed),
  };
}

/** An included file may well carry a hook for a harness that this project does not use. */
function unplacedNotes({ policy }: CompileInput): string[] {
  return policy.hooks
    .filter((hook) => !policy.harnesses.some((id) => isFor(id, hook)))
    .map(({ name }) => `The hook \`${name}\` is for no listed agent, so it is not written.`);
}

function isFor(harness: HarnessId, hook: Hook): boolean {
  return hook.kind === 'native' ? hook.harness === harness : isForHarness(hook, harness);
}

function purposeOf({ name, origin }: Hook): Purpose & { kind: 'hook' } {
  return { kind: 'hook', name, origin };
}

function placeHook(input: CompileInput, setup: Setup, hook: Hook): PlacedHook | Refusal {
  const { harness } = setup;
  const { hooks: dialect } = harness;
  const { prefix } = input.workspace;
  const repair = hook.kind === 'native' ? 'Remove the hook.' : LEAVE_IT_OUT;
  if (isUnsupported(dialect)) return { reason: dialect.unsupported, repair };

  const unreachable = dialect.unreachable?.(prefix);
  if (unreachable) return { reason: unreachable, repair };

  if (hook.kind === 'native') {
    return (
      fragmentRefusal(harness, dialect, hook) ?? {
        hook,
        setup,
        dialect,
        entries: fragmentEntries(dialect, hook),
      }
    );
  }

  const event = dialect.events[hook.event]?.name;
  if (event === undefined) {
    const advice = [dialect.instead?.[hook.event], repair].filter(Boolean).join(' ');
    return { reason: whyLacking(dialect, hook.event), repair: advice };
  }
  const registration = {
    hook,
    event,
    mark: markOf(hook.name),
    prefix,
    toRoot: input.toRoot,
    standsDownFor: guestsServedElsewhere(input, harness.id),
  };
  const entries = [...dialect.register(registration), ...ownFiles(input, dialect, hook)];
  return { hook, setup, dialect, entries };
}

/**
 * Several agents also run another's hooks. Each of them takes one entry alone: its own, or else
 * that of the first listed harness that it borrows from. The copy in a folder is never that entry.
 */
function guestsServedElsewhere(
  { setups, policy, toRoot }: CompileInput,
  host: HarnessId,
): string[] {
  return setups.flatMap(({ harness: { id, hooks } }) => {
    const borrows = supported(hooks)?.borrows;
    if (!borrows?.from.includes(host)) return [];
    const served = [id, ...borrows.from].find((one) => policy.harnesses.includes(one));
    return served === host && toRoot === '' ? [] : [borrows.isRunning];
  });
}

/** A Tuff hook's command names its files where Tuff would install them, from the project's root. */
function ownFiles(
  { workspace, toRoot }: CompileInput,
  { tuffFolder }: HookDialect,
  { files = [] }: PortableHook,
): Entry[] {
  if (tuffFolder === undefined || toRoot !== '') return [];
  return files.flatMap(({ source, path }): Entry[] => {
    const read = workspace.bytes(source);
    const file = posix.join(tuffFolder, path);
    // A manifest that already lies there needs no copy, and its files must never count as ours.
    if (read.status !== 'read' || workspace.realPath(file) === workspace.realPath(source))
      return [];
    const { content, executable } = read;
    return [{ shape: 'file', file, content, executable, home: tuffFolder }];
  });
}
