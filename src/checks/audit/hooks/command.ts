import type { Place, Problem } from '../../../files/documents/model.js';
import { textsIn } from '../../../files/workspace/workspace.js';
import type { Flaw } from '../../../harnesses/common/audit/model.js';
import { isShellScript } from '../../../harnesses/common/scripts/operand.js';
import { pathInProject, type StartedScript } from '../../../harnesses/common/scripts/started.js';
import type { Project } from '../../../plan/project/model.js';
import { homeFault, personalHome, scriptFault, type ScriptFault } from '../scripts.js';
import { unsetInCommand, unsetInScript, type UnsetVariable } from './variables.js';

/** What a hook runs, whoever wrote it. */
export interface HookCommand {
  /** To open a sentence: "This hook". */
  subject: string;
  text: string;
  scripts: StartedScript[];
  at: Place;
  /** It is in one developer's own settings. */
  isPersonal?: boolean;
  /** Whether an exit status stops the call. Absent for a hook that decides none. */
  refuses?: (status: number) => boolean;
}

/** What follows from a hook that fails. Without a status, shells differ in that. */
export function consequence({ text, refuses }: HookCommand, status?: number): string {
  if (!refuses) return 'so it does nothing';
  const exit = /\|\|[^|]*\bexit +([1-9])/.exec(text)?.[1];
  const outcomes = (exit ? [Number(exit)] : status ? [status] : [2, 127]).map(refuses);
  if (outcomes.every(Boolean)) return 'so every call that it matches is refused';
  return outcomes.some(Boolean) ? 'so it checks no call' : 'so every call runs unchecked';
}

const FOLDER_TO_WORK_IN = /(?:\bcd|--directory|--project) +(\S+)/;

export function brokenScripts(project: Project, hook: HookCommand): (Problem & ScriptFault)[] {
  const { subject, at, isPersonal } = hook;
  const home = isPersonal ? undefined : personalHome(FOLDER_TO_WORK_IN.exec(hook.text)?.[1] ?? '');
  const faults = home
    ? [{ ...homeFault(home), status: 1 }]
    : hook.scripts.flatMap(
        (script) => scriptFault(project, script, isPersonal ? undefined : at.file) ?? [],
      );
  return faults.map((fault) => {
    const where =
      fault.kind === 'home' || fault.kind === 'unshared' ? 'On other machines it' : 'It';
    const message = `${subject} cannot run ${fault.what}. ${where} fails, ${consequence(hook, fault.status)}.`;
    return { ...fault, at, message };
  });
}

/** The text of each of the project's scripts that the hook runs. */
function scriptTexts(
  { workspace }: Project,
  { scripts }: HookCommand,
): { file: string; text: string }[] {
  const files = scripts.flatMap((script) => pathInProject(script, workspace.prefix) ?? []);
  return textsIn(workspace, files);
}

/** `root` is what the harness has in place of a variable for the project's folder. */
export function unsetVariable(
  project: Project,
  hook: HookCommand,
  isSet: (name: string) => boolean,
  root: string,
): Flaw | undefined {
  const flaw = ({ name, holds }: UnsetVariable, user: string): Flaw =>
    holds === 'the call'
      ? {
          at: hook.at,
          message: `${user} reads \`$${name}\`, which is never set, so it sees nothing of the tool call${hook.refuses ? ' and every call runs unchecked' : ''}.`,
          repair: 'Read the call from standard input, where it arrives as JSON.',
        }
      : {
          at: hook.at,
          message: `${user} uses \`$${name}\`, which is never set. Its paths lead nowhere, ${consequence(hook)}.`,
          repair: `Write \`${root}\` in its place.`,
        };

  const inCommand = unsetInCommand(hook.text, isSet);
  if (inCommand) return flaw(inCommand, hook.subject);
  const isGiven = (name: string): boolean => isSet(name) || hook.text.includes(`${name}=`);
  for (const { file, text } of scriptTexts(project, hook)) {
    const found = unsetInScript(text, isShellScript(file, text), isGiven);
    if (found) return flaw(found, `The hook's script ${file}`);
  }
  return undefined;
}

const SAYS_NO = /\b(?:block|den(?:y|ied)|refus|forbid|not allowed|prohibit)/i;
const EXITS_WITH_ONE = /\bexit[ (]+1\b/;
const REALLY_REFUSES =
  /\bexit(?:Code *=|[ (])+(?:2\b|["$a-z])|\breturn +2\b|permission(?:Decision)?\\?["']? *[:=]|decision\\?["']? *[:=]/i;

/** Whether the hook's own text shows how it refuses a call. */
export function refusalOf(project: Project, hook: HookCommand): 'heard' | 'exit 1' | undefined {
  const lines = [hook.text, ...scriptTexts(project, hook).map(({ text }) => text)]
    .flatMap((text) => text.split('\n'))
    .filter((line) => !/^\s*(?:#|\/\/)/.test(line));
  if (lines.some((line) => REALLY_REFUSES.test(line))) return 'heard';
  const refusesWithOne = lines.some(
    (line, at) =>
      EXITS_WITH_ONE.test(line) && SAYS_NO.test(lines.slice(Math.max(0, at - 3), at + 1).join(' ')),
  );
  return refusesWithOne ? 'exit 1' : undefined;
}

export function unheardRefusal(project: Project, hook: HookCommand): Flaw[] {
  const isPassedOn = /\|\|[^|]*\bexit +2/.test(hook.text);
  if (hook.refuses?.(1) !== false || isPassedOn || refusalOf(project, hook) !== 'exit 1') return [];
  const message = `${hook.subject} refuses with exit code 1, which counts as a failure of the hook, so the call runs.`;
  return [{ at: hook.at, message, repair: 'Write `exit 2`, with the reason on standard error.' }];
}
