import type { Audit } from '../common/audit/model.js';

// Too little is documented to call a rule of Devin's void.
export const audit: Audit = {
  ruleKeys: [
    ['permissions', 'deny'],
    ['permissions', 'ask'],
  ],
  placeholders: /^\$\{file:/,
};
