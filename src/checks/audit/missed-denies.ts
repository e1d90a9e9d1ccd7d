import { meantPath, whyMissed } from '../../harnesses/common/audit/missed-files.js';
import {
  deadRule,
  respelt,
  type Flaw,
  type RuleFault,
} from '../../harnesses/common/audit/model.js';
import { byCall } from '../../harnesses/common/prediction/model.js';
import type { NativeRule } from '../../harnesses/common/rules/reading.js';
import { supported } from '../../harnesses/common/unsupported.js';
import { once } from '../../lib/collections/remembered.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import type { PathKind } from '../../model/subject.js';
import type { Project } from '../../plan/project/model.js';
import { imaginedSite } from '../explain/site.js';
import type { Audited } from './context.js';
import { loadedPaths } from './holdings.js';

/** Each deny is tried against all the others, and a longer list than this was not written by hand. */
const MAX_DENIES = 5_000;

/** Hand-written denies that match something, and not what their author had in mind. */
export function missedDenies({ workspace }: Project, setup: Audited): Flaw[] {
  const { harness, files, context } = setup;
  const loaded = loadedPaths(setup);
  const denies = context.rules.filter(
    ({ effect, apart, at }) =>
      effect === 'deny' && (!apart || apart === 'agent') && loaded.has(at.file),
  );
  if (denies.length > MAX_DENIES) return [];
  const predictor = supported(harness.rules.predict);
  const predict = predictor && once(() => predictor(files, imaginedSite(workspace)));
  const isOpen = (kind: PathKind, path: string): boolean =>
    predict !== undefined && byCall(predict(), { kind, path }) === undefined;

  return denies.flatMap((rule) => {
    if (context.isCompiled(rule.at) || rule.sense().fault) return [];
    const fault = closedCommand(rule, denies) ?? missedPath(rule, setup, isOpen);
    return deadRule(rule.spelling, rule.at, fault && { ...fault, since: '1.1.0' });
  });
}

/** A rule that ends in an option is about that option, whatever follows it. */
function closedCommand(rule: NativeRule, denies: NativeRule[]): RuleFault | undefined {
  const { subject } = rule.sense();
  if (subject?.kind !== 'command' || !subject.exact) return undefined;
  const words = subject.words.map(([word]) => word);
  if (!/^-(?!-?(?:help|version)$)/.test(words.at(-1) ?? '')) return undefined;

  const followedBy = (text: string): string => rule.spelling.replace(/\)?$/, ` ${text}$&`);
  const isHeld = denies.some(({ spelling, sense }) => {
    const { subject: other, near = other } = sense();
    if (matchesWildcard(spelling.replace(/:\*\)$/, ' *)'), followedBy('x'))) return true;
    const isClosed = other?.kind === 'command' && other.exact;
    return (
      near?.kind === 'command' &&
      !isClosed &&
      near.words.every((choices, at) => choices.includes(words[at] ?? ''))
    );
  });
  const why = 'it matches only these very words, so the command runs with any further argument';
  return isHeld ? undefined : respelt(why, followedBy('*'));
}

function missedPath(
  { spelling, sense }: NativeRule,
  { audit, context }: Audited,
  isOpen: (kind: PathKind, path: string) => boolean,
): RuleFault | undefined {
  const { subject, near = subject } = sense();
  if (!audit.atAnyDepth || (near?.kind !== 'read' && near?.kind !== 'edit')) return undefined;
  if (spelling.includes('**/') || spelling.includes('(//')) return undefined;
  const [pattern = ''] = near.patterns;
  const named = pattern.replace(/\/\*\*$/, '');
  const opens = (path: string): boolean =>
    isOpen(near.kind, path + (named === pattern ? '' : '/x'));
  // Where the rule holds at any depth as it is, the project need not be searched.
  if (!opens(`x/${named.replaceAll('*', 'x')}`)) return undefined;

  const meant = meantPath(named, context);
  if (!meant || !opens(meant.path)) return undefined;
  const mended =
    meant.differsBy === 'depth'
      ? audit.atAnyDepth(spelling)
      : spelling.replace(named, () => meant.path);
  return respelt(whyMissed(meant), mended);
}
