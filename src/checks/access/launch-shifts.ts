import type { Workspace } from '../../files/workspace/workspace.js';
import type { Launch } from '../../harnesses/common/access/model.js';
import { quoted } from '../../lib/text/quoted.js';
import { PROJECT } from './commands.js';
import type { Ownership } from './ownership.js';
import {
  digestOf,
  fromRoot,
  nameOf,
  scriptsNamedBy,
  withTheirOwn,
  type Script,
} from './scripts.js';
import { paired, vacated, type Shift } from './shift.js';
import { versionRisk } from './versions.js';

/** The version after a package's name, as in `npx lint@1.2.3`. */
const VERSION =
  /(?<=\b(?:npx|bunx|uvx|dlx) (?:-\S+ ){0,3}[@\w./-]{1,100}(?:@|==))(\d[\w.-]*|latest)(?= |$)/;

/** The launches of one version of the project. */
export interface Launches {
  launches: Launch[];
  workspace: Workspace;
  ours: Ownership;
}

/** New hooks and helpers, lost gates, and changes to the scripts that the others start. */
export function launchShifts(before: Launches, after: Launches): Shift[] {
  const sides = { before, after };
  const { pairs, gone, added } = paired(before.launches, after.launches, [
    (launch) => `${matchersOf(launch)} ${identityOf(launch)}`,
    identityOf,
    (launch, side) => (sides[side].ours.runsOurProgram(launch) ? occasionOf(launch) : undefined),
    (launch, side) => byContents(launch, sides[side].workspace),
  ]);
  const replaced = new Map(gone.map((launch) => [occasionOf(launch), launch]));
  const fresh = added.filter((launch) => !after.ours.runsOurProgram(launch));
  const succeeded = new Set(fresh.map((launch) => replaced.get(occasionOf(launch))));

  return [
    ...fresh.map((launch) => newLaunch(launch, replaced.get(occasionOf(launch)), after)),
    ...gone
      .filter((launch) => !succeeded.has(launch) && !wasWithdrawn(launch, before, after))
      .map((launch) => lostLaunch(launch, before)),
    ...pairs.flatMap(([was, is]) => reachShifts(was, is)),
    ...pairs.flatMap(([was, is]) =>
      identityOf(was) === identityOf(is) ? scriptShifts(is, before, after) : [],
    ),
    ...added
      .filter((launch) => after.ours.runsOurProgram(launch))
      .flatMap((launch) => scriptShifts(launch, before, after)),
  ];
}

function occasionOf({ occasion }: Launch): string {
  return occasion.toLowerCase();
}

function matchersOf({ matchers }: Launch): string {
  return matchers?.toSorted().join('|') ?? '*';
}

/** Quotes around a plain word, and the way to the project's root, are only spelling. */
function identityOf(launch: Launch): string {
  const command = fromRoot(launch.text)
    .replace(/(?<=^|[ /])(["'])([\w./@:=-]+)\1(?=$|[ /])/g, '$2')
    .replaceAll(`${PROJECT}/`, '')
    .replace(/(?<=^| )\.\//g, '')
    .replace(/[ \t]+/g, ' ');
  return [occasionOf(launch), launch.folder ?? '.', launch.setup, command.trim()].join('\0');
}

function scriptsOf(workspace: Workspace, { kind, text, folder }: Launch): Script[] {
  if (kind === 'file') return [{ file: text }];
  return kind === 'command' ? scriptsNamedBy(workspace, text, folder) : [];
}

/** Equal for a launch whose script has only been moved. */
function byContents(launch: Launch, workspace: Workspace): string {
  return scriptsOf(workspace, launch).reduce((identity, script) => {
    const digests = withTheirOwn(workspace, [script]).map((one) => digestOf(workspace, one));
    return digests[0] === undefined ? identity : identity.replace(script.file, digests.join());
  }, identityOf(launch));
}

function doing(launch: Launch): string {
  const { kind, text, occasion, handler } = launch;
  if (kind === 'file') return `load ${quoted(text)} into its own process`;
  if (kind === 'prompt') return `ask a model at ${quoted(occasion)}`;
  if (kind === 'url') return `send each ${quoted(occasion)} event to ${quoted(text)}`;
  return `run ${quoted(text)} ${handler ? 'at' : 'as its'} ${quoted(occasion)}`;
}

function newLaunch(launch: Launch, former: Launch | undefined, { ours }: Launches): Shift {
  const hook = ours.hookOf(launch);
  const common = {
    at: launch.at,
    isHook: launch.handler !== undefined,
    isStated: hook !== undefined,
  };
  if (hook?.kind === 'portable') {
    const may = `run ${quoted(hook.command)} at ${quoted(hook.event)}, unasked`;
    return {
      direction: 'widened',
      risk: 'high',
      may,
      before: null,
      after: hook.command,
      ...common,
    };
  }
  return {
    direction: 'widened',
    ...riskOf(launch, former),
    may: `${doing(launch)}, unasked`,
    before: former?.text ?? null,
    after: launch.text,
    ...common,
  };
}

function riskOf(launch: Launch, former: Launch | undefined): Pick<Shift, 'risk' | 'note'> {
  if (launch.kind === 'prompt') return { risk: former?.gate ? 'medium' : 'low' };
  if (!former) return { risk: 'high' };
  if (former.text === launch.text) {
    return { risk: 'high', note: 'Its variables, headers or folder differ.' };
  }
  const [then = [], now = []] = [former, launch].map((one) => identityOf(one).split(VERSION));
  const [head, version = '', ...rest] = now;
  const isSameOtherwise = head === then[0] && rest.join() === then.slice(2).join();
  return (isSameOtherwise && versionRisk(then[1] ?? '', version)) || { risk: 'high' };
}

/** The policy no longer asks for it, which the comparison of the policies speaks of. */
function wasWithdrawn(launch: Launch, before: Launches, after: Launches): boolean {
  if (!after.ours.isCompared) return false;
  if (before.ours.masks(launch) && !after.ours.wantsMask) return true;
  if (before.ours.runsOurProgram(launch)) return !after.ours.wantsGuard;
  const hook = before.ours.hookOf(launch);
  return hook !== undefined && after.ours.hookOf(launch) === undefined;
}

function lostLaunch(launch: Launch, { ours }: Launches): Shift {
  const isGuard = ours.runsOurProgram(launch) && (launch.gate || launch.kind === 'file');
  const common = {
    before: isGuard ? 'the guard' : launch.text,
    after: null,
    at: vacated(launch.at),
    lost: launch.at,
    isHook: launch.handler !== undefined,
  };
  if (ours.masks(launch)) {
    // Another agent that loads this hook's file is not masked by it.
    const may = "see the credentials that `mask` hid in a tool's result";
    return { direction: 'widened', risk: 'medium', may, ...common, before: 'mask', isHook: false };
  }
  if (!launch.gate && !isGuard) {
    return { direction: 'narrowed', risk: 'low', may: doing(launch), ...common };
  }
  const hook = isGuard ? "checkrein's guard" : `the hook ${quoted(launch.text)}`;
  return {
    direction: 'widened',
    risk: 'medium',
    may: `make the calls that ${hook} refused`,
    ...common,
  };
}

/** The same hook, for fewer calls or with less force. */
function reachShifts(was: Launch, is: Launch): Shift[] {
  if (!was.gate) return [];
  const lifted = (may: string, before: string, after: string): Shift[] => [
    { direction: 'widened', risk: 'medium', may, before, after, at: is.at, isHook: true },
  ];
  const hook = `the hook ${quoted(is.text)}`;
  const missed = is.matchers && (was.matchers ?? ['*']).some((one) => !is.matchers?.includes(one));
  if (missed)
    return lifted(`make calls that ${hook} no longer sees`, matchersOf(was), matchersOf(is));
  if (!is.gate) return lifted(`go on without waiting for ${hook}`, 'async: false', 'async: true');
  if (was.gate === 'open' || is.gate === 'closed') return [];
  return lifted(`go on when ${hook} fails`, 'fails closed', 'fails open');
}

function scriptShifts(launch: Launch, before: Launches, after: Launches): Shift[] {
  const scripts =
    after.ours.programsOf(launch) ??
    withTheirOwn(after.workspace, scriptsOf(after.workspace, launch));
  return scripts.flatMap((script): Shift[] => {
    const [then, now] = [before, after].map(({ workspace }) => digestOf(workspace, script));
    if (then === now || after.ours.isReleased(script.file)) return [];
    // The plugin of one of the policy's hooks may be laid out anew, and `policy-weakened` tells of more.
    const isPlugin = launch.kind === 'file' && script.file === launch.text;
    if (isPlugin && [before, after].every(({ ours }) => ours.hookOf(launch))) return [];
    if (now === undefined && !launch.gate) return [];
    const name = quoted(nameOf(script));
    const path = script.entry === undefined ? undefined : ['scripts', script.entry];
    const common = { at: { file: script.file, path }, before: null, after: null };
    const rating: Pick<Shift, 'risk' | 'may'> =
      now === undefined
        ? { risk: 'medium', may: `make the calls that ${name} refused, as that script is gone` }
        : { risk: 'high', may: `run ${then ? 'changed' : 'new'} code in ${name}, unasked` };
    const note = launch.handler ? 'A hook starts it.' : 'The agent starts it by itself.';
    return [{ direction: 'widened', ...rating, note, ...common }];
  });
}
