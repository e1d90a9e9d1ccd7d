import { GUARD_ADAPTERS } from '../../harnesses/guard-adapters.js';
import type { GuardAdapter } from '../../guard/adapter.js';
import { decide, refusalOver } from '../../guard/decide.js';
import { diskSite, readText } from '../../guard/disk.js';
import { lockdownRefusal } from '../../guard/lockdown.js';
import { markerRefusal } from '../../guard/mask/marker-writes.js';
import type { Answer, Rulebook } from '../../guard/model.js';
import { isPayload } from '../../guard/payload.js';
import { GUARD_FILE, parseRulebook, RULES_FILE } from '../../guard/rules-file.js';
import { Unjudgeable } from '../../guard/unjudgeable.js';
import { withoutTokens } from '../../lib/tokens/shapes.js';

export interface HookResult {
  answer: Answer;
  /** The answer in the format of the harness that made the call. */
  output: string;
}

/** Answers one payload, sent to the hook that is registered for `harness` in the project at `root`. */
export function runHook(harness: string, payload: unknown, root: string): HookResult {
  const { adapter, standsDown } = callerOf(harness, payload, root);
  const found: Answer = standsDown ? { decision: 'pass' } : answerFor(adapter, payload, root);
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
  if (!host) throw new Error(`The guard knows no harness called "${harness}".`);
  const guest = GUARD_ADAPTERS.find(
    (adapter) =>
      adapter !== host &&
      isPayload(payload) &&
      host.guests?.includes(adapter.id) &&
      adapter.guest?.recognises(payload),
  );
  return { adapter: guest ?? host, standsDown: guest !== undefined && hasOwnHook(guest, root) };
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

function answerFor(adapter: GuardAdapter, payload: unknown, root: string): Answer {
  try {
    if (!isPayload(payload)) throw new Unjudgeable('it is not a JSON object');
    const rulebook = loadRulebook(root);
    const request = adapter.read(payload, rulebook);
    const { calls, cwd, skipsPrompts } = request;
    const site = diskSite(root, cwd);
    const answer = decide(calls, { adapter, rulebook, site, skipsPrompts });
    if (answer.decision === 'deny') return answer;
    return (
      lockdownRefusal(request, rulebook) ?? markerRefusal(calls, payload, rulebook, site) ?? answer
    );
  } catch (error) {
    return refusalOver(error);
  }
}
