import { GUARD_ADAPTERS } from '../../harnesses/guard-adapters.js';
import type { GuardAdapter } from '../../guard/adapter.js';
import { decide, refusalOver } from '../../guard/decide.js';
import { diskSite, readText } from '../../guard/disk.js';
import type { Answer } from '../../guard/model.js';
import { isPayload } from '../../guard/payload.js';
import { GUARD_FILE, parseRulebook, RULES_FILE } from '../../guard/rules-file.js';
import { Unjudgeable } from '../../guard/unjudgeable.js';

export interface HookResult {
  answer: Answer;
  /** The answer in the format of the harness that made the call. */
  output: string;
}

/** Answers one payload, sent to the hook that is registered for `harness` in the project at `root`. */
export function runHook(harness: string, payload: unknown, root: string): HookResult {
  const host = GUARD_ADAPTERS.find(({ id }) => id === harness);
  if (!host) throw new Error(`The guard knows no harness called "${harness}".`);
  const guest = GUARD_ADAPTERS.find(
    (adapter) =>
      adapter !== host &&
      isPayload(payload) &&
      host.guests?.includes(adapter.id) &&
      adapter.guest?.recognises(payload),
  );

  const adapter = guest ?? host;
  const answer: Answer =
    guest && hasOwnHook(guest, root) ? { decision: 'pass' } : answerFor(adapter, payload, root);
  return { answer, output: adapter.reply(answer) };
}

function hasOwnHook({ guest }: GuardAdapter, root: string): boolean {
  return readText(`${root}/${guest?.registration}`)?.includes(GUARD_FILE) === true;
}

function answerFor(adapter: GuardAdapter, payload: unknown, root: string): Answer {
  try {
    if (!isPayload(payload)) throw new Unjudgeable('it is not a JSON object');
    const rulebook = parseRulebook(readText(`${root}/${RULES_FILE}`) ?? '');
    if (!rulebook) {
      throw new Unjudgeable(
        `${RULES_FILE} is missing or damaged; the user can restore it with \`checkrein sync\``,
      );
    }
    const { calls, cwd, skipsPrompts } = adapter.read(payload, rulebook);
    return decide(calls, { adapter, rulebook, site: diskSite(root, cwd), skipsPrompts });
  } catch (error) {
    return refusalOver(error);
  }
}
