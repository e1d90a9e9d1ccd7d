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

interface Turn extends Calls {
  was?: Permit;
  is?: Permit;
}

/**
 * Each rule's own calls are put to both sets of rules, and a difference counts only where another
 * effect comes out. Order, spelling and a rule that another one covers thus fall away.
 */
export function permitShifts(before: Ruling, after: Ruling, options: PermitOptions): Shift[] {
  if (fingerprintOf(before) === fingerprintOf(after)) return [];
  const [decidedThen, decidedNow] = [decider(before), decider(after)];
  const probes = new Map([...before.permits, ...after.permits].map((one) => [keyOf(one), one]));
  const turns = [...probes.values()]
    .map(({ kind, pattern, via }): Turn => {
      const calls = { kind, pattern, via };
      return { ...calls, was: decidedThen(calls), is: decidedNow(calls) };
    })
    .filter(({ was, is }) => freedomOf(was) !== freedomOf(is))
    .filter((turn) => !isStillGuarded(turn, options));

  const widerThan = callIndex(turns);
  const isImplied = (turn: Turn): boolean =>
    widerThan(turn).some(
      (wide) =>
        !takesIn(turn, wide) &&
        freedomOf(wide.was) === freedomOf(turn.was) &&
        freedomOf(wide.is) === freedomOf(turn.is) &&
        (callRating(turn).risk !== 'high' || callRating(wide).risk === 'high'),
    );
  const kept = new Set(after.permits.map(keyOf));
  return turns.filter((turn) => !isImplied(turn)).flatMap((turn) => shiftOf(turn, kept, options));
}

function keyOf({ kind, via = '', pattern }: Calls): string {
  return `${kind} ${via} ${pattern}`;
}

function fingerprintOf({ permits }: Ruling): string {
  return permits.map((permit) => `${permit.effect} ${permit.rank} ${keyOf(permit)}`).join('\n');
}

function freedomOf(permit: Permit | undefined): number {
  return FREEDOM[permit?.effect ?? 'unruled'];
}

/** Prepares to find the rule that decides some calls. Among equals it is the nearest to them. */
export function decider({ permits, inherited = [] }: Ruling): (calls: Calls) => Permit | undefined {
  const about = callIndex([...permits, ...inherited]);
  return (calls) =>
    about(calls).sort(
      (left, right) =>
        (right.rank ?? 0) - (left.rank ?? 0) ||
        freedomOf(left) - freedomOf(right) ||
        right.pattern.length - left.pattern.length,
    )[0];
}

function isStillGuarded(turn: Turn, { guarded }: PermitOptions): boolean {
  const effect = freedomOf(turn.is) > freedomOf(turn.was) ? guarded?.(turn) : undefined;
  return effect === 'deny' || (effect === 'ask' && turn.was?.effect !== 'deny');
}

function shiftOf(turn: Turn, kept: ReadonlySet<string>, options: PermitOptions): Shift[] {
  const { was, is } = turn;
  const place = is?.at ?? (was && vacated(was.at));
  if (!place) return [];
  const values = { before: spelt(was, is), after: spelt(is, was), at: place };
  if (freedomOf(is) < freedomOf(was)) {
    const { risk, may } = callRating(turn);
    const rating = { risk, may: is?.effect === 'deny' ? may : `${may} without asking` };
    return [{ direction: 'narrowed', ...rating, ...values }];
  }
  const isNewAllow = is?.effect === 'allow' && keyOf(is) === keyOf(turn);
  return [
    {
      direction: 'widened',
      ...widening(turn, was !== undefined && kept.has(keyOf(was)), options),
      ...values,
      lost: isNewAllow ? undefined : was?.at,
    },
  ];
}

/** An allow stands by itself. Beside a limit, or as one, a rule is shown with its effect. */
function spelt(permit: Permit | undefined, other: Permit | undefined): string | null {
  if (!permit) return null;
  const needsEffect = other !== undefined && permit.effect !== 'unruled';
  return needsEffect ? `${permit.effect} ${permit.spelling}` : permit.spelling;
}

function widening(
  turn: Turn,
  isLimitKept: boolean,
  { runsUnruled }: PermitOptions,
): Rating & Pick<Shift, 'note'> {
  const { was, is, kind, pattern } = turn;
  const { risk, may } = callRating(turn);
  const isUnasked = is?.effect === 'allow' || (runsUnruled === true && is?.effect !== 'ask');
  const unasked = `${may} without asking`;
  if (freedomOf(was) === FREEDOM.unruled) return { risk, may: unasked };
  // An exception to "ask about everything" is an allow like any other.
  if (isUnasked && isLimitKept && was?.pattern === EVERY) return { risk, may: unasked };
  if (kind === 'read' && NOT_A_SECRET.test(pattern)) return { risk: 'low', may };

  const note = is ? undefined : `The ${was?.effect} rule is gone.`;
  if (isUnasked) return { risk: risk === 'high' ? risk : 'medium', may: unasked, note };
  if (is?.effect === 'ask') return { risk: 'medium', may: `${may} once a person approves` };
  const lifted = was?.effect === 'ask' ? `${unasked}, where a user's own settings allow it` : may;
  return { risk: 'medium', may: lifted, note };
}
