import {
  EVERY,
  type Calls,
  type Permit,
  type Rating,
} from '../../harnesses/common/access/model.js';
import { callIndex, takesIn } from './call-index.js';
import { callRating } from './call-risk.js';
import { vacated, type Shift } from './shift.js';

/** With no rule, each user's own settings decide, so an ask is stricter than none. */
const FREEDOM: Record<Permit['effect'], number> = { deny: 0, ask: 1, unruled: 2, allow: 3 };

/** Files that are hidden to save the agent's time, and samples. */
const NOT_A_SECRET =
  /(?:^|\/)(?:node_modules|dist|build|out|target|coverage|vendor|\.next|\.cache|\.venv|__pycache__|\.DS_Store)$|\.(?:example|sample|template|lock|map|min\.js|png|jpe?g|svg|pyc)$|lock\.(?:json|yaml)$/;

/** One mechanism's rules, at one time. */
export interface Ruling {
  permits: Permit[];
  /** For a skill or sub-agent: the agent's own rules, which hold there too. */
  inherited?: Permit[];
}

export interface PermitOptions {
  runsUnruled?: boolean;
  /** What the guard does with these calls whatever the agent's rules say. */
  guarded?: (calls: Calls) => Permit['effect'] | undefined;
}

interface Review extends PermitOptions {
  /** The rules before and after, by `ruleKey`. */
  earlier: ReadonlySet<string>;
  now: ReadonlySet<string>;
  addsLimits: boolean;
}

interface Turn extends Calls {
  was?: Permit;
  is?: Permit;
}

/**
 * Each rule's own calls are put to both sets of rules, and a difference counts only where another
 * effect comes out. Order, spelling and a rule that another one covers thus fall away.
 */
export function permitShifts(before: Ruling, after: Ruling, options: PermitOptions): Shift[] {
  if (areSame(before.permits, after.permits)) return [];
  const probes = probesFor(before.permits, after.permits);
  if (probes.length === 0) return [];
  const [decidedThen, decidedNow] = [decider(before), decider(after)];
  const turns = probes
    .map(({ kind, pattern, via }): Turn => {
      const calls = { kind, pattern, via };
      return { ...calls, was: decidedThen(calls), is: decidedNow(calls) };
    })
    .filter(({ was, is }) => freedomOf(was) !== freedomOf(is));

  const widerThan = callIndex(turns);
  const isImplied = (turn: Turn): boolean =>
    widerThan(turn).some(
      (wide) =>
        !takesIn(turn, wide) &&
        freedomOf(wide.was) === freedomOf(turn.was) &&
        freedomOf(wide.is) === freedomOf(turn.is) &&
        (callRating(turn).risk !== 'high' || callRating(wide).risk === 'high'),
    );
  const review = {
    ...options,
    earlier: new Set(before.permits.map(ruleKey)),
    now: new Set(after.permits.map(ruleKey)),
    addsLimits: turns.some(({ was, is }) => freedomOf(is) < freedomOf(was)),
  };
  return turns.filter((turn) => !isImplied(turn)).flatMap((turn) => shiftOf(turn, review));
}

function areSame(before: Permit[], after: Permit[]): boolean {
  const isSame = (was: Permit, is: Permit | undefined): boolean =>
    is !== undefined && was.rank === is.rank && ruleKey(was) === ruleKey(is);
  return before.length === after.length && before.every((was, at) => isSame(was, after[at]));
}

function keyOf({ kind, via = '', pattern }: Calls): string {
  return `${kind} ${via} ${pattern}`;
}

function ruleKey(permit: Permit): string {
  return `${permit.effect} ${keyOf(permit)}`;
}

function byPrecedence(left: Permit, right: Permit): number {
  return (
    (right.rank ?? 0) - (left.rank ?? 0) ||
    freedomOf(left) - freedomOf(right) ||
    right.pattern.length - left.pattern.length ||
    (keyOf(left) < keyOf(right) ? -1 : 1)
  );
}

/** While the rules that stay keep their order, only calls under one that came or went can differ. */
function probesFor(before: Permit[], after: Permit[]): Permit[] {
  const [then = [], now = []] = [before, after].map((permits) => [
    ...new Set(permits.toSorted(byPrecedence).map(ruleKey)),
  ]);
  const [inThen, inNow] = [new Set(then), new Set(now)];
  const stays = (key: string): boolean => inThen.has(key) && inNow.has(key);
  const all = [...before, ...after];
  const distinct = [...new Map(all.map((permit) => [keyOf(permit), permit])).values()];
  if (then.filter(stays).join('\n') !== now.filter(stays).join('\n')) return distinct;
  const changedOver = callIndex(all.filter((permit) => !stays(ruleKey(permit))));
  return distinct.filter((permit) => changedOver(permit).length > 0);
}

function freedomOf(permit: Permit | undefined): number {
  return FREEDOM[permit?.effect ?? 'unruled'];
}

/** Prepares to find the rule that decides some calls. Among equals it is the nearest to them. */
export function decider({ permits, inherited = [] }: Ruling): (calls: Calls) => Permit | undefined {
  const about = callIndex([...permits, ...inherited]);
  return (calls) => about(calls).sort(byPrecedence)[0];
}

function shiftOf(turn: Turn, review: Review): Shift[] {
  const { was, is } = turn;
  const place = is?.at ?? (was && vacated(was.at));
  if (!place) return [];
  const values = { before: spelt(was, is), after: spelt(is, was), at: place };
  if (freedomOf(is) < freedomOf(was)) {
    const { risk, may } = callRating(turn);
    const rating = { risk, may: is?.effect === 'deny' ? may : `${may} without asking` };
    return [{ direction: 'narrowed', ...rating, ...values }];
  }

  const isNewAllow = is?.effect === 'allow' && !review.earlier.has(ruleKey(is));
  const lost = isNewAllow && keyOf(is) === keyOf(turn) ? undefined : was?.at;
  const guarded = review.guarded?.(turn);
  if (guarded !== 'deny' && (guarded !== 'ask' || was?.effect === 'deny')) {
    return [{ direction: 'widened', ...widening(turn, review), ...values, lost }];
  }
  // The guard beats any allow. It holds only while hooks run, so a lost limit is still a loss.
  if (!was || was.effect === 'unruled' || review.now.has(ruleKey(was))) return [];
  const may = `${callRating(turn).may} wherever checkrein's guard hook does not run`;
  const note = `Its own ${was.effect} rule is gone.`;
  return [{ direction: 'widened', risk: 'medium', may, note, ...values, lost: was.at }];
}

/** An allow stands by itself. Beside a limit, or as one, a rule is shown with its effect. */
function spelt(permit: Permit | undefined, other: Permit | undefined): string | null {
  if (!permit) return null;
  const needsEffect = other !== undefined && permit.effect !== 'unruled';
  return needsEffect ? `${permit.effect} ${permit.spelling}` : permit.spelling;
}

function widening(turn: Turn, review: Review): Rating & Pick<Shift, 'note'> {
  const { runsUnruled, addsLimits, now } = review;
  const { was, is, kind, pattern } = turn;
  const { risk, may } = callRating(turn);
  const isUnasked = is?.effect === 'allow' || (runsUnruled === true && is?.effect !== 'ask');
  const unasked = `${may} without asking`;
  if (freedomOf(was) === FREEDOM.unruled) {
    if (!runsUnruled || kind === 'folder') return { risk, may: unasked };
    // Spelling the default out, to list limits beneath it, is how such a project tightens.
    const isBackdrop = addsLimits && kind !== 'any' && (pattern === EVERY || pattern === '**');
    const note = "That is its default, and now beats a user's own rules.";
    return { risk: isBackdrop ? 'low' : risk, may: unasked, note };
  }
  // An exception to "ask about everything" is an allow like any other.
  if (isUnasked && was?.pattern === EVERY && now.has(ruleKey(was))) return { risk, may: unasked };
  if (kind === 'read' && NOT_A_SECRET.test(pattern)) return { risk: 'low', may };

  const note = is ? undefined : `The ${was?.effect} rule is gone.`;
  if (isUnasked) return { risk: risk === 'high' ? risk : 'medium', may: unasked, note };
  if (is?.effect === 'ask') return { risk: 'medium', may: `${may} once a person approves` };
  const lifted = was?.effect === 'ask' ? `${unasked}, where a user's own settings allow it` : may;
  return { risk: 'medium', may: lifted, note };
}
