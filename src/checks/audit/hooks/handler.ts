import type { Place } from '../../../files/documents/model.js';
import { stringAt, stringsOf, valueAt, type Value } from '../../../files/documents/value.js';
import type { Flaw } from '../../../harnesses/common/audit/model.js';
import type { HookRuntime } from '../../../harnesses/common/hooks/runtime.js';
import { scriptsStartedBy } from '../../../harnesses/common/scripts/started.js';
import { below } from '../../../harnesses/common/validation.js';
import { forDoubleQuotes } from '../../../lib/text/shell-quote.js';
import type { Project } from '../../../plan/project/model.js';
import type { Audited } from '../context.js';
import { statusWhenAbsent } from '../scripts.js';
import { longTime, looksLikeMilliseconds, looksLikeSeconds } from '../units.js';
import {
  brokenScripts,
  consequence,
  refusalOf,
  unheardRefusal,
  unsetVariable,
  type HookCommand,
} from './command.js';

/** One thing that a harness runs for an event. */
export interface Handler {
  fields: Value;
  at: Place;
  event: string;
  isPersonal: boolean;
}

/** Why a handler that is called does not start, is cut off or is not heard. */
export function handlerFlaws(
  project: Project,
  setup: Audited,
  runtime: HookRuntime,
  handler: Handler,
): Flaw[] {
  const { fields, at, event } = handler;
  const general = [
    ...wrongUnit(runtime, handler),
    ...(runtime.handlerFlaws?.(fields, at, event) ?? []),
  ];
  const hook = commandOf(runtime, handler);
  if (!hook) return general;

  const isSet = (name: string): boolean =>
    runtime.variables.includes(name) ||
    valueAt(fields, ['env', name]) !== undefined ||
    (runtime.environment?.(setup.context) ?? []).some((variable) => variable.name === name);
  const unset = unsetVariable(project, hook, isSet, rootOf(runtime, project).slice(0, -1));
  // The first cause that is found hides the rest, which may only follow from it.
  const causes = [
    () => (unset ? [unset] : []),
    () =>
      brokenScripts(project, hook).map(({ message, repair }) => ({ at: hook.at, message, repair })),
    () => relativePaths(project, hook, runtime, runtime.strays?.(event, setup.files)),
    () => unheardRefusal(project, hook),
    () => (runtime.hasAsync ? unawaited(project, hook, handler) : []),
    () => (runtime.quotesVariables ? [] : unquotedRoots(hook)),
  ];
  return [
    ...general,
    ...causes.reduce<Flaw[]>((found, next) => (found.length > 0 ? found : next()), []),
  ];
}

function rootOf({ root, variables: [variable] }: HookRuntime, { workspace }: Project): string {
  return root?.(workspace.prefix) ?? (variable ? `$${variable}/` : './');
}

function commandOf(runtime: HookRuntime, handler: Handler): HookCommand | undefined {
  const { fields, at, event, isPersonal } = handler;
  const key = ['command', 'bash', 'exec'].find((one) => stringAt(fields, [one]) !== undefined);
  const program = key && stringAt(fields, [key]);
  if (key === undefined || program === undefined) return undefined;

  const args = valueAt(fields, ['args']);
  const text = args ? [program, ...stringsOf(args)].map(asWord).join(' ') : program;
  const cwd = valueAt(fields, ['cwd']);
  const line = typeof cwd === 'string' ? `cd "${forDoubleQuotes(cwd)}"; ${text}` : text;
  // Another shell's quoting and variables would be misread.
  const isPosix = valueAt(fields, ['shell']) !== 'powershell';
  return {
    subject: 'This hook',
    text,
    scripts: isPosix ? scriptsStartedBy(line) : [],
    at: below(at, key),
    isPersonal,
    refuses: runtime.gates.includes(event)
      ? (status) => runtime.refuses(status, fields)
      : undefined,
  };
}

/** An argument of the form with no shell, in which `${NAME}` is still filled in. */
function asWord(argument: string): string {
  return `"${argument.replace(/["\\`]/g, '\\$&')}"`;
}

function relativePaths(
  project: Project,
  hook: HookCommand,
  runtime: HookRuntime,
  when: string | undefined,
): Flaw[] {
  const script = hook.scripts.find(
    ({ from, path }) => from === 'start' && project.workspace.kind(path) === 'file',
  );
  if (when === undefined || !script) return [];
  const outcome = script.isOptional
    ? 'so it does nothing'
    : consequence(hook, statusWhenAbsent(script));
  return [
    {
      at: hook.at,
      message: `This hook names ${script.path} by a relative path, which is not found ${when}, ${outcome}.`,
      repair: `Write \`"${rootOf(runtime, project)}${script.path}"\`.`,
    },
  ];
}

function unquotedRoots(hook: HookCommand): Flaw[] {
  const script = hook.scripts.find(
    ({ from, written }) => from !== 'start' && /^\$[^"]*$/.test(written),
  );
  if (!script) return [];
  return [
    {
      at: hook.at,
      message:
        'This hook has no quotes around its path, so it does not start in a clone whose path has a space.',
      repair: `Write \`"${script.written}"\`.`,
      harmless: true,
    },
  ];
}

function unawaited(project: Project, hook: HookCommand, { fields, at }: Handler): Flaw[] {
  if (valueAt(fields, ['async']) !== true || !hook.refuses || !refusalOf(project, hook)) return [];
  const message = 'Nothing waits for an `async` hook, so the calls that this one refuses run.';
  return [{ at: below(at, 'async'), message, repair: 'Remove `async`.' }];
}

function wrongUnit({ timeout, gates }: HookRuntime, { fields, at, event }: Handler): Flaw[] {
  return timeout.keys.flatMap((key) => {
    const value = valueAt(fields, [key]);
    if (typeof value !== 'number') return [];
    const place = below(at, key);
    if (timeout.unit === 'seconds') return tooLong(key, value, place);
    if (!looksLikeSeconds(value)) return [];
    const outcome = gates.includes(event) ? ' and the call runs unchecked' : '';
    return {
      at: place,
      message: `\`${key}\` is in milliseconds, so the hook is killed after ${value} of them${outcome}.`,
      repair: `Write \`${value * 1000}\`.`,
    };
  });
}

export function tooLong(key: string, seconds: number, at: Place): Flaw[] {
  if (!looksLikeMilliseconds(seconds)) return [];
  const message = `A hook's \`${key}\` is in seconds, so if this one hangs it holds the agent up for ${longTime(seconds)}.`;
  return [{ at, message, repair: `Write \`${Math.ceil(seconds / 1000)}\`.` }];
}
