/**
 * What kind of text is searched, which decides how much a credential's name proves.
 * - `config`: the name is enough.
 * - `prose`: the name is often followed by an ordinary word, so the value must look generated.
 * - `program`: the same, and the value must be in quotes, since anything else is an expression.
 */
export type Genre = 'config' | 'prose' | 'program';

export function isProgram(file: string): boolean {
  return /\.(?:[cm]?[jt]s|py|rb)$/.test(file);
}
