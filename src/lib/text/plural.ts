/** "1 rule", "3 harnesses", "2 repositories". */
export function counted(count: number, noun: string): string {
  if (count === 1) return `1 ${noun}`;
  if (noun.endsWith('s')) return `${count} ${noun}es`;
  return `${count} ${noun.replace(/(?<=[^aeiou])y$/, 'ie')}s`;
}

/** "a", "a and b", "a, b and c". */
export function listed(words: readonly string[], conjunction = 'and'): string {
  if (words.length < 2) return words.join('');
  return `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`;
}
