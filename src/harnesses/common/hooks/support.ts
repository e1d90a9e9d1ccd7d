import { listedNames } from '../../../lib/text/wording.js';
import type { HarnessId } from '../../../model/harness-ids.js';
import type { Support } from '../../../model/level.js';
import { HOOK_EVENTS, type HookEvent } from '../../../model/policy.js';
import { unenforced } from '../rules/support.js';
import { isUnsupported, supported } from '../unsupported.js';
import { evidenceFor, type EvidenceMark } from '../../evidence.js';
import type { Harness } from '../../harness.js';
import type { HookDialect } from './dialect.js';

/** What one harness does with one portable event. */
export interface HookCell extends Support, EvidenceMark {
  harness: HarnessId;
  event: HookEvent;
  /** The harness's own name for it. Absent when it is unsupported. */
  nativeEvent?: string;
}

export function hookMatrixOf({ id, hooks }: Harness): HookCell[] {
  return HOOK_EVENTS.map((event) => ({
    harness: id,
    event,
    nativeEvent: supported(hooks)?.events[event]?.name,
    ...(isUnsupported(hooks) ? unenforced(hooks.unsupported) : hookSupport(hooks, event)),
    ...evidenceFor(id, [`hook ${event}`]),
  }));
}

function hookSupport(hooks: HookDialect, event: HookEvent): Support {
  const native = hooks.events[event];
  if (!native) {
    return unenforced([whyLacking(hooks, event), hooks.instead?.[event]].filter(Boolean).join(' '));
  }
  return {
    level: native.caveat ? 'partial' : 'full',
    mechanism: `${native.name} in ${hooks.table?.file ?? 'a generated plugin'}`,
    caveat: [native.caveat, hooks.caveat, event === 'pre_tool_use' && hooks.inPowerShell]
      .filter(Boolean)
      .join(' '),
  };
}

export function whyLacking({ events }: HookDialect, event: HookEvent): string {
  const present = HOOK_EVENTS.filter((other) => events[other]);
  return `It has no \`${event}\` event. It has ${listedNames(present, 'and')}.`;
}
