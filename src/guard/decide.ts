import { resolvePath, segmentsBelow } from '../lib/portable-path.js';
import { isForHarness } from '../model/rule.js';
import { byKind, type PathKind, type PerKind, type Subject } from '../model/subject.js';
import type { GuardAdapter, Situation } from './adapter.js';
import { deedsOf, matchesAmong, verdictOn } from './judge.js';
import type { Answer, Call, GuardRule, Match, Verdict } from './model.js';
import { Unjudgeable } from './unjudgeable.js';

export interface Hearing extends Situation {
  adapter: GuardAdapter;
}

/** What the hook answers in one harness. It never throws: what it cannot judge, it refuses. */
export function decide(calls: Call[], hearing: Hearing): Answer {
  try {
    const { rulebook, site, adapter } = hearing;
    const ours = (rules: GuardRule[] = []): GuardRule[] =>
      rules.filter((rule) => isForHarness(rule, adapter.id));
    const deeds = deedsOf(calls, site);
    const verdict = verdictOn(deeds, { ...rulebook, rules: ours(rulebook.rules) }, site);
    const decided: Answer = verdict ? answerTo(verdict, hearing) : { decision: 'pass' };

    const observed = matchesAmong(ours(rulebook.observed), deeds, site).map(
      ({ rule }) => rule.name,
    );
    return observed.length > 0 ? { ...decided, observed: [...new Set(observed)] } : decided;
  } catch (error) {
    return refusalOver(error);
  }
}

export function refusalOver(error: unknown): Answer {
  // Any other error's own message could quote the call, and so a secret in it.
  const cause = error instanceof Unjudgeable ? error.message : 'the guard failed on it';
  return {
    decision: 'deny',
    message: `checkrein cannot judge this call and refuses it: ${cause}.`,
  };
}

function answerTo({ effect, rule, matches }: Verdict, hearing: Hearing): Answer {
  const what = described(
    matches.find((match) => match.rule === rule),
    hearing,
  );
  if (effect === 'deny') {
    return answer('deny', rule, `forbids ${what}`, 'Do not look for a way round the rule.');
  }
  if (matches.every((match) => hearing.adapter.canAsk(match, hearing))) {
    return answer('ask', rule, `needs the user's approval for ${what}`);
  }

  const prompted = new Set(
    matches.filter((match) => willPrompt(match, hearing)).map(({ action }) => action),
  );
  const unprompted = matches.find(({ action }) => !prompted.has(action));
  if (!unprompted) return { decision: 'pass', rule: rule.name };
  return answer(
    'deny',
    unprompted.rule,
    `needs the user's approval for ${described(unprompted, hearing)}, and no prompt can be shown here`,
    wayToPrompt(unprompted, hearing),
  );
}

/** A command is never quoted, since its arguments may hold a secret. */
function described(match: Match | undefined, { site }: Hearing): string {
  const action = match?.action;
  if (action?.kind !== 'read' && action?.kind !== 'edit') return 'this call';
  const path = resolvePath('/', action.path);
  const shown = segmentsBelow(site.root, path)?.join('/') || path;
  return `${action.kind === 'read' ? 'reading' : 'changing'} ${shown}`;
}

function willPrompt(match: Match, hearing: Hearing): boolean {
  const { adapter } = hearing;
  return hasNativeForm(match.rule, hearing) && adapter.promptsNatively?.(match, hearing) === true;
}

function hasNativeForm(rule: GuardRule, { adapter }: Hearing): boolean {
  return rule.nativeIn?.includes(adapter.id) === true;
}

const BY_USER = 'Ask the user to do it.';

const WAY_TO_PROMPT: PerKind<string, [match: Match]> = {
  command({ words, exact }, { action }) {
    const given = action.kind === 'run' ? action.words : [];
    const chosen = words.map(
      (choices) => choices.find((word) => given.includes(word)) ?? choices[0],
    );
    return `To get the prompt, run a plain command of its own that ${exact ? 'is exactly' : 'starts with'} \`${chosen.join(' ')}\`, with no wrapper, variable or redirection.`;
  },
  read: byOwnTool,
  edit: byOwnTool,
  mcp: () => BY_USER,
  fetch: (_subject, { call }) =>
    call.kind === 'command' ? 'To get the prompt, use your own fetch tool.' : BY_USER,
  tool: () => BY_USER,
};

function byOwnTool({ kind }: Subject<PathKind>, { call }: Match): string {
  if (call.kind !== 'command') return BY_USER;
  return `To get the prompt, use your own ${kind} tool on the file rather than the shell.`;
}

function wayToPrompt(match: Match, hearing: Hearing): string {
  if (!hasNativeForm(match.rule, hearing) || !hearing.adapter.promptsNatively) return BY_USER;
  return byKind(WAY_TO_PROMPT, match.rule.subject, match);
}

function answer(decision: 'deny' | 'ask', rule: GuardRule, says: string, advice?: string): Answer {
  const reason = rule.reason?.trim().replace(/(?<![.!?])$/, '.');
  const sentences = [`This project's checkrein rule "${rule.name}" ${says}.`, reason, advice];
  return { decision, rule: rule.name, message: sentences.filter(Boolean).join(' ') };
}
