// The commands that start the guard. Each of them refuses by itself when the guard cannot run.
import { GUARD_FILE } from '../../guard/rules-file.js';
import type { Registration } from './guard.js';

export const DID_NOT_RUN = `checkrein: the guard did not run, so this call is refused. Tell the user to install Node.js 20 or later from https://nodejs.org, and to restart the agent with node on its PATH. If node is there, restore ${GUARD_FILE} with: checkrein sync`;

/** The words of release 1.0.0. Codex keeps them, as a changed line loses each user's trust. */
export const FIRST_DID_NOT_RUN = `checkrein: the guard did not run, so this call is refused. Put Node.js 20 or later on the PATH, or restore ${GUARD_FILE} with: checkrein sync`;

/** What a line says in the guard's place: a reason with exit code 2, or an answer. Neither has a `'`. */
export type LastWord = { refusal: string } | { answer: string };

export interface GuardLine {
  /** The guard's arguments: a harness, and then its job unless that is to judge a call. */
  harness: string;
  /** Leads to the project's root, and ends in `/` unless empty. It goes inside double quotes. */
  root: string;
  mode: Registration['mode'];
  onFailure?: LastWord;
  /** The answer when there is no Node under "if-available". By default, none. */
  withoutNode?: string;
}

export function shellCommand(line: GuardLine): string {
  const { harness, root, mode, onFailure = { refusal: DID_NOT_RUN }, withoutNode } = line;
  const leave = withoutNode ? `{ echo '${withoutNode}'; exit 0; }` : 'exit 0';
  const fallback = mode === 'if-available' ? `command -v node >/dev/null 2>&1 || ${leave}; ` : '';
  const failure =
    'answer' in onFailure
      ? `echo '${onFailure.answer}'`
      : `{ echo '${onFailure.refusal}' >&2; exit 2; }`;
  return `${fallback}node "${root}${GUARD_FILE}" ${harness} || ${failure}`;
}

export function powerShellCommand(line: GuardLine, fed = (start: string) => start): string {
  const { harness, root, mode, onFailure = { refusal: DID_NOT_RUN }, withoutNode } = line;
  const leave = withoutNode ? `echo '${withoutNode}'; exit 0` : 'exit 0';
  const fallback =
    mode === 'if-available' ? `if (!(Get-Command node -ErrorAction Ignore)) { ${leave} }; ` : '';
  const start = fed(`node "${root}${GUARD_FILE}" ${harness}`);
  const failure =
    'answer' in onFailure
      ? `echo '${onFailure.answer}'`
      : `[Console]::Error.WriteLine('${onFailure.refusal}'); exit 2`;
  return `${fallback}try { ${start}; if ($LASTEXITCODE -eq 0) { exit 0 } } catch {}; ${failure}`;
}

/**
 * One line for a file that names no shell. To sh, a `#` between backticks opens a comment. To
 * PowerShell a backtick escapes the `#`, and `<#` opens the comment. So each runs only its own part.
 *
 * `node -e "…"` would parse in both too, but with no Node it has no exit code 2 and no words, and
 * Gemini CLI, VS Code and Devin then let the call run.
 *
 * Cursor pipes the payload into the line in PowerShell, where `set` keeps it in `${call#}`. In sh it
 * appends a here-document, so the line ends in a group and never in a comment.
 */
export function inEitherShell(sh: string, powerShell: string): string {
  return `set call\`#; ${powerShell}; <#\`; { ${sh}; exit; \`#>{\`; }`;
}

/** The guard's line for either shell. `variables` may name the folder that `toRoot` starts from. */
export function portableCommand(
  { toRoot, ...line }: Omit<GuardLine, 'root'> & { toRoot: string },
  variables: string[] = [],
): string {
  // An agent that sets none of them starts its hooks in that folder.
  const inShell = variables.reduceRight((otherwise, name) => `\${${name}:-${otherwise}}`, '.');
  const choices = [...variables.map((name) => `$env:${name}`), "'.'"].join(', ');
  const inPowerShell = variables.length > 0 ? `$(@(${choices}).Where({ $_ })[0])` : '.';
  return inEitherShell(
    shellCommand({ ...line, root: `${inShell}/${toRoot}` }),
    powerShellCommand(
      { ...line, root: `${inPowerShell}/${toRoot}` },
      (start) => `if (\${call#}) { \${call#} | ${start} } else { ${start} }`,
    ),
  );
}

/** The line as release 1.0.0 wrote it, for sh alone. */
export function firstCommand(line: GuardLine): string {
  return shellCommand({ ...line, onFailure: { refusal: FIRST_DID_NOT_RUN } });
}
