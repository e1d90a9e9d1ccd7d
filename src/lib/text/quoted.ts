/** A user's text as code in a message. A backtick of its own would end the code early. */
export function quoted(text: string): string {
  return `\`${text.replaceAll('`', "'") || ' '}\``;
}
