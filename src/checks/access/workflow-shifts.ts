import { textsIn, type Workspace } from '../../files/workspace/workspace.js';
import { listed } from '../../lib/text/plural.js';
import { quoted } from '../../lib/text/quoted.js';
import { someOf } from '../../lib/text/wording.js';
import type { Risk } from '../../model/access.js';
import type { HarnessId } from '../../model/harness-ids.js';
import { takesIn } from './call-index.js';
import { callRating } from './call-risk.js';
import type { Shift } from './shift.js';
import { agentSteps, workflowFiles, type AgentStep } from './workflow-steps.js';

type StepShift = Shift & { harness?: HarnessId };

/** The steps that give an agent more than any step did before. Names and order do not count. */
export function workflowShifts(before: Workspace | undefined, after: Workspace): StepShift[] {
  const [then, now] = [textsOf(before), textsOf(after)];
  const changed = (texts: Map<string, string>, others: Map<string, string>): [string, string][] =>
    [...texts].filter(([file, text]) => others.get(file) !== text);

  const left = changed(then, now).flatMap(([file, text]) => agentSteps(file, text) ?? []);
  const read = changed(now, then).map(([file, text]) => ({ file, steps: agentSteps(file, text) }));
  const take = (found: (step: AgentStep) => boolean): AgentStep | undefined => {
    const index = left.findIndex(found);
    return index < 0 ? undefined : left.splice(index, 1)[0];
  };
  const differing = read
    .flatMap(({ steps = [] }) => steps)
    .filter((step) => !take((was) => holdsAllOf(was, step) && holdsAllOf(step, was)))
    .map((step) => ({ step, wider: take((was) => holdsAllOf(was, step)) }));
  const formerOf = ({ harness, at }: AgentStep): AgentStep | undefined =>
    take((was) => was.harness === harness && was.at.file === at.file);

  return [
    ...differing.map(({ step, wider }) =>
      wider ? narrowed(wider, step) : widened(step, formerOf(step)),
    ),
    ...read.filter(({ steps }) => !steps).map(({ file }) => unread(file)),
    ...left.map((step) => narrowed(step)),
  ];
}

function textsOf(workspace: Workspace | undefined): Map<string, string> {
  const texts = workspace ? textsIn(workspace, workflowFiles(workspace)) : [];
  return new Map(texts.map(({ file, text }) => [file, text]));
}

function holdsAllOf(wide: AgentStep, narrow: AgentStep): boolean {
  const has = (key: 'writes' | 'openEvents' | 'secrets'): boolean =>
    narrow[key].every((one) => wide[key].includes(one));
  const switches = ['unprompted', 'unsandboxed', 'forAnyone'] as const;
  return (
    wide.harness === narrow.harness &&
    switches.every((key) => wide[key] || !narrow[key]) &&
    (narrow.text === undefined || narrow.text === wide.text || wide.text === 'given') &&
    (wide.unprompted ||
      riskyCalls(narrow).every((calls) => wide.approved.some((one) => takesIn(one, calls)))) &&
    // Naming the permissions for the first time is taken as a tightening.
    (has('writes') || wide.writes.some((scope) => scope === 'all' || scope === 'default')) &&
    has('openEvents') &&
    (narrow.openEvents.length === 0 || narrow.checksActor || !wide.checksActor) &&
    (has('secrets') || narrow.secrets.length <= wide.secrets.length)
  );
}

function riskyCalls({ approved }: AgentStep): AgentStep['approved'] {
  return approved.filter((calls) => calls.kind !== 'read' && callRating(calls).risk !== 'low');
}

function riskOf(step: AgentStep): Risk {
  const risky = riskyCalls(step);
  const runsCode = risky.some((calls) => callRating(calls).risk === 'high');
  if (step.unprompted || step.unsandboxed || step.forAnyone || runsCode) return 'high';
  if (step.text === 'given' && step.writes.length > 0) return 'high';
  return step.text !== undefined || risky.length > 0 ? 'medium' : 'low';
}

function traitsOf(step: AgentStep): string[] {
  const approved = riskyCalls(step).map((calls) => callRating(calls).may);
  return [
    step.unprompted && 'prompts off',
    step.unsandboxed && 'the sandbox off',
    approved.length > 0 && `permission to ${listed([...new Set(approved)])}`,
    step.text && 'text from an issue, comment or pull request in its prompt',
    step.forAnyone && 'anyone able to start it',
  ].filter((trait) => typeof trait === 'string');
}

function tokenOf({ writes }: AgentStep): string {
  if (writes.length === 0) return 'a read-only token';
  if (writes[0] === 'default') return "a token with the repository's default permissions";
  const scopes = writes.map((scope) => (scope === 'all' ? 'write-all' : `${scope}: write`));
  return `a token with ${someOf(scopes)}`;
}

function doing(step: AgentStep): string {
  return `run in ${quoted(step.at.file)} with ${listed([...traitsOf(step), tokenOf(step)])}`;
}

function summaryOf(step: AgentStep): string {
  const events =
    step.openEvents.length > 0
      ? [`on ${step.openEvents.join(', ')}${step.checksActor ? ', for some people' : ''}`]
      : [];
  const secrets = step.secrets.map((name) => `secrets.${name}`);
  return [...traitsOf(step), tokenOf(step), ...events, ...secrets].join('; ').replaceAll('`', '');
}

function widened(step: AgentStep, former: AgentStep | undefined): StepShift {
  return {
    harness: step.harness,
    direction: 'widened',
    risk: riskOf(step),
    may: doing(step),
    before: former ? summaryOf(former) : null,
    after: former ? summaryOf(step) : null,
    at: step.at,
  };
}

function narrowed(former: AgentStep, step?: AgentStep): StepShift {
  return {
    harness: former.harness,
    direction: 'narrowed',
    risk: riskOf(former),
    may: doing(former),
    before: summaryOf(former),
    after: step ? summaryOf(step) : null,
    at: step?.at ?? { file: former.at.file },
  };
}

function unread(file: string): StepShift {
  return {
    direction: 'widened',
    risk: 'medium',
    may: `do whatever ${quoted(file)} says`,
    note: 'It names an agent, and is too long or not YAML, so read it yourself.',
    before: null,
    after: null,
    at: { file },
  };
}
