import { HOOK_EVENTS, type HookEvent } from '../../../model/policy.js';
import { listedNames } from '../../../lib/text/wording.js';
import { evidenceFor, type EvidenceMark } from '../../evidence.js';
import type { Harness } from '../../harness.js';
import type { HarnessId } from '../../../model/harness-ids.js';
import type { Support } from '../../../model/level.js';

/** What one harness does with one portable event. */
export interface HookCell extends Support, EvidenceMark {
  harness: HarnessId;
  event: HookEvent;
  /** The harness's own name for it. Absent when it is unsupported. */
  nativeEvent?: string;
}

export function hookMatrixOf(harness: Harness): HookCell[] {
  return HOOK_EVENTS.map((event) => ({
    harness: harness.id,
    event,
    nativeEvent: harness.hooks?.events[event]?.name,
    ...hookSupport(harness, event),
    ...evidenceFor(harness.id, [`hook ${event}`]),
  }));
}

function hookSupport(harness: Harness, event: HookEvent): Support {
  const { hooks } = harness;
  const native = hooks?.events[event];
  if (!hooks || !native) {
    const caveat = [whyLacking(harness, event), hooks?.instead?.[event]];
    return { level: 'unsupported', mechanism: 'none', caveat: caveat.filter(Boolean).join(' ') };
  }
  return {
    level: native.caveat ? 'partial' : 'full',
    mechanism: `${native.name} in ${hooks.table?.file ?? 'a generated plugin'}`,
    caveat: [native.caveat, hooks.caveat].filter(Boolean).join(' '),
  };
}

export const NO_HOOKS = 'It runs no hooks from a project.';

export function whyLacking({ hooks }: Harness, event: HookEvent): string {
  if (!hooks) return NO_HOOKS;
  const present = HOOK_EVENTS.filter((other) => hooks.events[other]);
  return `It has no \`${event}\` event. It has ${listedNames(present, 'and')}.`;
}
