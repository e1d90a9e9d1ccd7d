import { join } from 'node:path';
import { canonical, tableOf, valueAt, type Value } from '../../files/documents/value.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import { signatureIn } from '../common/hooks/identity.js';
import { nativeHooks } from '../common/hooks/reading.js';
import type { LocalContext, Obstacle } from '../common/machine.js';
import type { HarnessFiles } from '../config-file.js';
import { HOOKS } from './files.js';

const DEFAULT_TIMEOUT = 600;
const REVIEW = 'Start `codex` here, and approve the hook under /hooks.';

interface TrustedHandler {
  /** In Codex's spelling for trust: `pre_tool_use`. */
  event: string;
  position: string;
  matcher: Value | undefined;
  fields: Value;
}

/** The guard and the policy's portable hooks, where the user's config does not let them run. */
export function untrustedHooks(config: Value | undefined, context: LocalContext): Obstacle[] {
  const { machine, files } = context;

  return handlersOf(files).flatMap((handler): Obstacle | [] => {
    const { event, position, fields } = handler;
    const signature = signatureIn(fields);
    if (signature === undefined) return [];
    const subject = hookName(event, signature);

    const states = machine.projectNames.map((name) =>
      valueAt(config, ['hooks', 'state', `${join(name, HOOKS)}:${event}:${position}`]),
    );
    const hashes = states.flatMap((state) => valueAt(state, ['trusted_hash']) ?? []);
    if (states.some((state) => valueAt(state, ['enabled']) === false)) {
      return {
        message: `You have switched ${subject} off in Codex.`,
        repair: 'Start `codex` here, and switch the hook on under /hooks.',
      };
    }
    if (hashes.includes(trustedHash(handler, machine.platform))) return [];

    const message =
      hashes.length === 0
        ? `You have not trusted ${subject} in Codex, which skips it with no warning.`
        : `The hook has changed since you trusted it, so Codex skips ${subject}.`;
    return { message, repair: REVIEW };
  });
}

/** With `mask` the guard has a second hook, which is trusted by itself. */
function hookName(event: string, signature: string): string {
  if (signature !== 'guard') return `the \`${event}\` hook ${signature}`;
  return event === 'pre_tool_use' ? 'the guard' : "the guard's `mask` hook";
}

function handlersOf(files: HarnessFiles): TrustedHandler[] {
  return nativeHooks(files)
    .filter(({ at }) => at.file === HOOKS)
    .flatMap(({ event, item, handlers, at }) =>
      handlers.map(({ fields }, index) => ({
        event: event.replace(/\B[A-Z]/g, '_$&').toLowerCase(),
        position: `${at.path?.at(-1)}:${index}`,
        matcher: valueAt(item, ['matcher']),
        fields,
      })),
    );
}

/** What Codex stores when a user trusts a hook. */
function trustedHash({ event, matcher, fields }: TrustedHandler, platform: string): string {
  const forWindows = platform === 'win32' ? valueAt(fields, ['commandWindows']) : undefined;
  const command = forWindows ?? valueAt(fields, ['command']) ?? null;
  const timeout = valueAt(fields, ['timeout']) ?? DEFAULT_TIMEOUT;
  const identity = tableOf([
    ['event_name', event],
    ['matcher', matcher],
    ['hooks', [{ type: 'command', command, timeout, async: false }]],
  ]);
  return `sha256:${fingerprint(canonical(identity))}`;
}
