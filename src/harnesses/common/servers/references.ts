import { PORTABLE_REFERENCE, portableReference } from '../../../model/template.js';
import type { ReferenceSyntax } from '../../harness.js';

/** `${NAME}` and `${NAME:-fallback}`. */
export const BRACED: ReferenceSyntax = {
  pattern: PORTABLE_REFERENCE,
  spell: portableReference,
  fallbacks: true,
};

/** The same, and `$NAME` too. */
export const BRACED_OR_BARE: ReferenceSyntax = {
  ...BRACED,
  pattern: new RegExp(`${PORTABLE_REFERENCE.source}|\\$(?<bare>[A-Za-z_]\\w*)`, 'g'),
};

/** `${env:NAME}`, as in VS Code and the editors that follow it. */
export const ENV_PREFIXED: ReferenceSyntax = {
  pattern: /\$\{env:(?<variable>[A-Za-z_]\w*)\}/g,
  spell: ({ variable }) => `\${env:${variable}}`,
  fallbacks: false,
};

/** What those editors fill in besides variables. */
export const EDITOR_PLACEHOLDERS = /^\$\{(?:workspaceFolder\w*|userHome|pathSeparator)\}$/;
