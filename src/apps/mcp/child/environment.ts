const POSIX = 'PATH HOME USER LOGNAME SHELL LANG LC_ALL TZ TMPDIR';
const WINDOWS =
  'APPDATA COMSPEC HOMEDRIVE HOMEPATH LOCALAPPDATA PATHEXT PROGRAMFILES SYSTEMDRIVE SYSTEMROOT ' +
  'TEMP TMP USERNAME USERPROFILE WINDIR';

/** What any program needs in order to find its tools, its home and a temporary folder. */
export const BASIC_VARIABLES = `${POSIX} ${WINDOWS}`.split(' ');

/** Those of the named variables that are set, in any case: `Path` on Windows, or `https_proxy`. */
export function pickVariables(env: NodeJS.ProcessEnv, names: string[]): Map<string, string> {
  const wanted = new Set(names);
  const picked = new Map<string, string>();
  for (const [name, value] of Object.entries(env)) {
    if (value !== undefined && wanted.has(name.toUpperCase())) picked.set(name, value);
  }
  return picked;
}

/** A variable's value. An empty one counts as unset, as it does in `${NAME:-fallback}`. */
export function variableValue(env: NodeJS.ProcessEnv, name: string): string | undefined {
  return (Object.hasOwn(env, name) && env[name]) || undefined;
}
