/** `rootByGit` for PowerShell. */
export function powerShellRoot(prefix: string): string {
  return `$(@(git rev-parse --show-toplevel; $PWD)[0])/${prefix.replace(/["$`]/g, '`$&')}`;
}
