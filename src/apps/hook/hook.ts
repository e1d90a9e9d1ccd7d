import { GUARD_ADAPTERS } from '../../harnesses/guard-adapters.js';
import type { GuardAdapter, HookRequest } from '../../guard/adapter.js';
import { decide, refusalOver } from '../../guard/decide.js';
import { diskSite, readText } from '../../guard/disk.js';
import { lockdownRefusal } from '../../guard/lockdown.js';
import { appendToLog, type LogEvent } from '../../guard/log.js';
import { markerRefusal } from '../../guard/mask/marker-writes.js';
import type { Answer, Rulebook } from '../../guard/model.js';
import { isPayload } from '../../guard/payload.js';
import { GUARD_FILE, parseRulebook, RULES_FILE } from '../../guard/rules-file.js';
import { Unjudgeable } from '../../guard/unjudgeable.js';
import { withoutTokens } from '../../lib/tokens/shapes.js';
import { eventsOf, unknownPayload, unknownTool } from './events.js';

export interface HookResult {
  answer: Answer;
  /** The answer in the format of the harness that made the call. */
  output: string;
}

interface Heard {
  answer: Answer;
  events: LogEvent[];
}

const STOOD_DOWN: Heard = { answer: { decision: 'pass' }, events: [] };

/** Answers one payload, sent to the hook that is registered for `harness` in the project at `root`. */
export function runHook(harness: string, payload: unknown, root: string): HookResult {
  const { adapter, standsDown } = callerOf(harness, payload, root);
  const { answer: found, events } = standsDown ? STOOD_DOWN : hear(adapter, payload, root);
  appendToLog(root, adapter.id, events);
  const answer =
    found.decision === 'pass' ? found : { ...found, message: withoutTokens(found.message) };
  return { answer, output: adapter.reply(answer) };
}

/** A harness that runs another's hooks besides its own gets its one answer from its own. */
export function callerOf(
  harness: string,
  payload: unknown,
  root: string,
): { adapter: GuardAdapter; standsDown: boolean } {
  const host = GUARD_ADAPTERS.find(({ id }) => id === harness);
  if (!host) throw new Error(`The guard knows no agent called "${harness}".`);
  const guest = host.guests
    ?.flatMap((id) => GUARD_ADAPTERS.filter((adapter) => adapter.id === id))
    .find((adapter) => isPayload(payload) && adapter.guest?.recognises(payload));
  if (!guest) return { adapter: host, standsDown: false };
  const isOwnHook = guest.guest?.registration === host.guest?.registration;
  return { adapter: guest, standsDown: !isOwnHook && hasOwnHook(guest, root) };
}

/** Throws `Unjudgeable`. */
export function loadRulebook(root: string): Rulebook {
  const rulebook = parseRulebook(readText(`${root}/${RULES_FILE}`) ?? '');
  if (rulebook) return rulebook;
  throw new Unjudgeable(
    `${RULES_FILE} is missing or damaged; the user can restore it with \`checkrein sync\``,
  );
}

function hasOwnHook({ guest }: GuardAdapter, root: string): boolean {
  return readText(`${root}/${guest?.registration}`)?.includes(GUARD_FILE) === true;
}

function hear(adapter: GuardAdapter, payload: unknown, root: string): Heard {
  let rulebook: Rulebook | undefined;
  let request: HookRequest | undefined;
  try {
    rulebook = loadRulebook(root);
    if (!isPayload(payload)) throw new Unjudgeable('it is not a JSON object');
    request = adapter.read(payload, rulebook);
    const { calls, cwd, skipsPrompts } = request;
    const site = diskSite(root, cwd);
    const readSource = (file: string): string | undefined => readText(`${root}/${file}`);
    const decided = decide(calls, { adapter, rulebook, site, skipsPrompts, readSource });
    const answer =
      decided.decision === 'deny'
        ? decided
        : (lockdownRefusal(request, rulebook) ??
          markerRefusal(calls, payload, rulebook, site) ??
          decided);
    const unjudged = calls.length === 0 ? unknownTool(payload) : [];
    return { answer, events: [...eventsOf(answer, payload), ...unjudged] };
  } catch (error) {
    const answer = refusalOver(error);
    return {
      answer,
      events: rulebook && !request ? [unknownPayload(payload)] : eventsOf(answer, payload),
    };
  }
}
