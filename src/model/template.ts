import type { Reference, Template } from './policy.js';

/** `${NAME}` and `${NAME:-fallback}`: how a source refers to a variable. */
export const PORTABLE_REFERENCE = /\$\{(?<variable>[A-Za-z_]\w*)(?::-(?<fallback>[^${}]*))?\}/g;

/**
 * Splits text at its references. `syntax` is a global expression with a `variable` group, and
 * optionally `fallback`, or `bare` for a second spelling of the name.
 */
export function parseTemplate(text: string, syntax: RegExp = PORTABLE_REFERENCE): Template {
  if (text.search(syntax) < 0) return text === '' ? [] : [text];
  const parts: Template = [];
  let end = 0;
  for (const match of text.matchAll(syntax)) {
    const { variable, bare, fallback } = match.groups ?? {};
    parts.push(text.slice(end, match.index), {
      variable: variable ?? bare ?? '',
      ...(fallback !== undefined && { fallback }),
    });
    end = match.index + match[0].length;
  }
  return [...parts, text.slice(end)].filter((part) => part !== '');
}

export function portableReference({ variable, fallback }: Reference): string {
  return fallback === undefined ? `\${${variable}}` : `\${${variable}:-${fallback}}`;
}

export function renderTemplate(
  template: Template,
  spell: (reference: Reference) => string = portableReference,
): string {
  return template.map((part) => (typeof part === 'string' ? part : spell(part))).join('');
}

export function referencesIn(template: Template): Reference[] {
  return template.filter((part) => typeof part !== 'string');
}
