/** Any text as one word of a POSIX shell. */
export function singleQuoted(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** Any text as it is written between double quotes. */
export function forDoubleQuotes(text: string): string {
  return text.replace(/["$`\\]/g, '\\$&');
}

/** A path or an address as one word: quoted only where it must be, and never taken for an option. */
export function shellWord(text: string): string {
  const word = text.startsWith('-') ? `./${text}` : text;
  return /^[\w./:@+-]+$/.test(word) ? word : singleQuoted(word);
}
