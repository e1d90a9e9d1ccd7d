/** Stands for each character of a reference. */
export const REFERENCE = '\uE000';
/** Stands for each character of the `${NAME:-` and `}` around a fallback, which is literal. */
export const AROUND_FALLBACK = '\uE001';

export const WITH_FALLBACK = /(\$\{(\w{1,200}):?[-=])([^${}\n]+)\}/g;

const REFERENCES = new RegExp(
  [
    /\$?\{\{[^{}\n]*\}\}/, // ${{ secrets.NAME }}
    /\$\{[^{}\n]*\}/, // ${NAME}, ${env:NAME}, ${input:id}
    /\{(?:env|file):[^{}\n]*\}|\{\w*\}/, // {env:NAME}, and the {} of a format
    /\$env:\w+|%[A-Za-z_]\w{2,}%(?![0-9A-F]{2})/, // PowerShell and cmd
    // Inside a word only capitals count, because `pa$sword` is a password.
    /(?<![A-Za-z0-9$])\$(?:[A-Za-z_]\w*|\d\b(?!\$))|\$[A-Z][A-Z_]{2,}[A-Z\d_]*\b/,
  ]
    .map((syntax) => syntax.source)
    .join('|'),
  'g',
);

/**
 * Blanks out variable references in the syntax of any harness or shell, keeping every offset.
 * Whether the harness would expand that syntax is another check's business: it is no secret.
 */
export function blankReferences(text: string): string {
  if (!/[${%]/.test(text)) return text;
  return text
    .replace(
      WITH_FALLBACK,
      (_all, opening: string, _name, fallback: string) =>
        AROUND_FALLBACK.repeat(opening.length) + fallback + AROUND_FALLBACK,
    )
    .replace(REFERENCES, (reference) => REFERENCE.repeat(reference.length));
}
