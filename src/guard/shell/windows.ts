/**
 * Respells PowerShell and cmd so that a POSIX parser finds their commands and paths. It covers
 * commands joined by `;`, `&&` and pipes, and not the languages.
 */
export function fromPowerShell(script: string): string {
  return script
    .replaceAll('\\', '/')
    .replace(/`\r?\n/g, ' ')
    .replace(/\b(iex|invoke-expression)[ \t]*\(([^()]{0,2048})\)/gi, '$2 | $1')
    .replace(/`([^]?)/g, '\\$1')
    .replace(/\$env:(\w+)[ \t]*=[ \t]*/gi, 'export $1=')
    .replace(/\$env:(\w+)|%([A-Za-z_]\w+)%/gi, (_, a?: string, b?: string) => `\${${a ?? b ?? ''}}`)
    .replace(/\$\w+[ \t]*=[ \t]*(?=[A-Za-z&])/g, '')
    .replace(/(^|[;|{(\n]|&&)[ \t]*&[ \t]+/g, '$1 ')
    .replace(/@(['"])\r?\n([^]*?)(?:\n\1@|$)/g, "''")
    .replace(/'[^']*'|"(?:\\[^]|[^"\\])*"|\$\{\w*\}|[(){}\r]/g, (token) =>
      token.length === 1 ? '\n' : token,
    );
}

/**
 * The script with backslashes inside words read as path separators, for a harness that does not
 * say which shell it uses. No such backslash protects a quote, so the structure stays the same.
 */
export function withWindowsPaths(script: string): string {
  return script.replace(/(?<=[\w.:~-])\\(?=[\w.*])/g, '/');
}
