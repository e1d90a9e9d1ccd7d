import { singleQuoted } from '../../lib/text/shell-quote.js';

/**
 * Claude Code lets no hook replace the output of a command that fails. So each of its shells gets an
 * exit trap, which leaves the command's own text, and thus every allow rule and prompt, as it was.
 *
 * The trap masks the output file in place. Where it cannot, as on macOS or in the sandbox, it reports
 * the exit code as text and ends well, which takes the output to the hook for successful calls.
 */
export function failureTrap(program: string): string {
  const start = [process.execPath, program].map(singleQuoted).join(' ');
  // A command may redirect the shell's own output, so descriptor 7 keeps the file that Claude reads.
  const inPlace = `[ -z "\${SANDBOX_RUNTIME-}" ] && NODE_OPTIONS= ${start} claude own-output >&7 2>/dev/null`;
  const asText = `printf '\\nExit code %s\\n' "$checkrein_status" >&7; exit 0`;
  const onExit = `checkrein_status=$?; [ "$checkrein_status" = 0 ] || { ${inPlace}; } || { ${asText}; }`;
  return `exec 7>&1; trap ${singleQuoted(onExit)} EXIT\n`;
}
