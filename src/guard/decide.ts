import { POLICY_FILE } from '../model/policy.js';
import { isForHarness } from '../model/rule.js';
import { byKind, type PathKind, type PerKind, type Subject } from '../model/subject.js';
import type { GuardAdapter, Situation } from './adapter.js';
import { deedsOf, matchesAmong, verdictOn } from './judge.js';
import type { Answer, Call, GuardRule, Match, Verdict } from './model.js';
import { isOfPreset, placeOf } from './rule-place.js';
import { Unjudgeable } from './unjudgeable.js';
import { partOf, type Reader } from './wording.js';

export interface Hearing extends Situation {
  adapter: GuardAdapter;
  /** Reads a file of the project, so that an answer can say where its rule is written. */
  readSource?: (file: string) => string | undefined;
}

type Part = (match: Match, reader: Reader) => string;

/** What the hook answers in one harness. It never throws: what it cannot judge, it refuses. */
export function decide(calls: Call[], hearing: Hearing): Answer {
  try {
    const { rulebook, site, adapter } = hearing;
    const ours = (rules: GuardRule[] = []): GuardRule[] =>
      rules.filter((rule) => isForHarness(rule, adapter.id));
    const deeds = deedsOf(calls, site);
    const verdict = verdictOn(deeds, { ...rulebook, rules: ours(rulebook.rules) }, site);
    const part: Part = (match, reader) => partOf(match, deeds, site, reader);
    const decided: Answer = verdict ? answerTo(verdict, hearing, part) : { decision: 'pass' };

    const trials = matchesAmong(ours(rulebook.observed), deeds, site);
    if (trials.length === 0) return decided;
    const firsts = new Map(trials.toReversed().map((match) => [match.rule.name, match]));
    const parts = Object.fromEntries(
      Array.from(firsts, ([name, match]) => [name, part(match, 'log')]),
    );
    const observed = [...new Set(trials.map(({ rule }) => rule.name))];
    return { ...decided, observed, parts: { ...parts, ...decided.parts } };
  } catch (error) {
    return refusalOver(error);
  }
}

export function refusalOver(error: unknown): Answer {
  // Any other error's own message could quote the call, and so a secret in it.
  const cause = error instanceof Unjudgeable ? error.message : 'the guard failed on it';
  return {
    decision: 'deny',
    message: `checkrein cannot judge this call and refuses it: ${cause}. Nothing ran.`,
  };
}

function answerTo(verdict: Verdict, hearing: Hearing, part: Part): Answer {
  const { effect, rule, matches } = verdict;
  const match = matches.find((one) => one.rule === rule);
  const what = match ? part(match, 'agent') : 'this call';
  const parts = { [rule.name]: match ? part(match, 'log') : what };
  if (effect === 'deny') {
    const advice = `Nothing ran. Do not look for a way round the rule. ${wayForUser(rule)}`;
    return { ...answer('deny', rule, `forbids ${what}`, hearing, advice), parts };
  }
  if (matches.every((one) => hearing.adapter.canAsk(one, hearing))) {
    return { ...answer('ask', rule, `needs the user's approval for ${what}`, hearing), parts };
  }

  const prompted = new Set(
    matches.filter((one) => willPrompt(one, hearing)).map(({ action }) => action),
  );
  const unprompted = matches.find(({ action }) => !prompted.has(action));
  if (!unprompted) return { decision: 'pass', rule: rule.name, parts };
  const says = `needs the user's approval for ${part(unprompted, 'agent')}, and no prompt can be shown here`;
  return {
    ...answer(
      'deny',
      unprompted.rule,
      says,
      hearing,
      `Nothing ran. ${wayToPrompt(unprompted, hearing)}`,
    ),
    parts: { [unprompted.rule.name]: part(unprompted, 'log') },
  };
}

function wayForUser(rule: GuardRule): string {
  const byHand = 'The user can run it themselves, or';
  if (isOfPreset(rule)) return `${byHand} add "${rule.name}" to \`skip\` in ${POLICY_FILE}.`;
  if (rule.subject.kind === 'tool') return `${byHand} change the rule.`;
  return `${byHand} add an \`except\` to the rule: \`checkrein explain\` prints one where one fits.`;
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

function answer(
  decision: 'deny' | 'ask',
  rule: GuardRule,
  says: string,
  { rulebook, readSource }: Hearing,
  advice?: string,
): Answer {
  const reason = rule.reason?.trim().replace(/(?<![.!?])$/, '.');
  // The rules that protect the policy are written nowhere.
  const place = readSource && rulebook.rules.includes(rule) && placeOf(rule, readSource);
  const sentences = [
    `This project's checkrein rule "${rule.name}" ${says}.`,
    reason,
    place && `The rule is in ${place}.`,
    advice,
  ];
  return { decision, rule: rule.name, message: sentences.filter(Boolean).join(' ') };
}
