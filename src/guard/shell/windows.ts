/**
 * Respells PowerShell and cmd so that a POSIX parser finds their commands and paths. It covers
 * commands joined by `;`, `&&` and pipes, and not the languages.
 */
export function fromPowerShell(script: string): string {
  return withCallsAsCommands(script.replaceAll('\\', '/'))
    .replace(/`\r?\n/g, ' ')
    .replace(/\b(iex|invoke-expression)[ \t]*\(([^()]{0,2048})\)/gi, '$2 | $1')
    .replace(/`([^]?)/g, '\\$1')
    .replace(/\$env:(\w+)[ \t]*=[ \t]*/gi, 'export $1=')
    .replace(
      /\$(?:home|pwd)\b|\$\{?env:(?:userprofile|home|te?mp)\b|%(?:userprofile|te?mp)%/gi,
      (name) => name.toUpperCase(),
    )
    .replace(/\$\{env:(\w+)\}/gi, '${$1}')
    .replace(/\$env:(\w+)|%([A-Za-z_]\w+)%/gi, (_, a?: string, b?: string) => `\${${a ?? b ?? ''}}`)
    .replace(/\$\w+[ \t]*=[ \t]*(?=[A-Za-z&])/g, '')
    .replace(/(^|[;|{(\n]|&&)[ \t]*&[ \t]+/g, '$1 ')
    .replace(/@(['"])\r?\n([^]*?)(?:\n\1@|$)/g, "''")
    .replace(/'[^']*'|"(?:\\[^]|[^"\\])*"|\$\{\w*\}|[(){}\r]/g, (token) =>
      token.length === 1 ? '\n' : token,
    );
}

const TEXT = `('[^']{0,2048}'|"[^"]{0,2048}")`;

/** The methods of .NET that scripts use on files and addresses, as the commands that do the same. */
const METHODS: [call: string, command: string][] = [
  [`\\[(?:system\\.)?io\\.file\\]::(?:read|open)\\w*\\(\\s*${TEXT}`, 'get-content $1'],
  [`\\[(?:system\\.)?io\\.file\\]::(?:write|append|create)\\w*\\(\\s*${TEXT}`, 'set-content $1'],
  [`\\[(?:system\\.)?io\\.(?:file|directory)\\]::delete\\(\\s*${TEXT}`, 'remove-item $1'],
  [`\\.downloadfile\\(\\s*${TEXT}\\s*,\\s*${TEXT}`, 'iwr $1 -outfile $2'],
  [`\\.downloaddata\\(\\s*${TEXT}`, 'iwr $1'],
];

function withCallsAsCommands(script: string): string {
  const unwrapped = script
    .replace(/\(new-object [\w.]*webclient\)(?=\.download)/gi, '')
    .replace(new RegExp(`\\.downloadstring\\(\\s*${TEXT}\\s*\\)`, 'gi'), ' iwr $1');
  return METHODS.reduce(
    (text, [call, command]) => text.replace(new RegExp(call, 'gi'), `\n${command} (`),
    unwrapped,
  );
}

/**
 * The script with backslashes inside words read as path separators, for a harness that does not
 * say which shell it uses. No such backslash protects a quote, so the structure stays the same.
 */
export function withWindowsPaths(script: string): string {
  return script.replace(/(?<=[\w.:~-])\\(?=[\w.*])/g, '/');
}
