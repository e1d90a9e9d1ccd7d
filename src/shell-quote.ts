/** Any text as one word of a POSIX shell. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** Any text as it is written between double quotes. */
export function forDoubleQuotes(text: string): string {
  return text.replace(/["$`\\]/g, '\\$&');
}
