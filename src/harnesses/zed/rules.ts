import { noRules } from '../common/rules/support.js';

export const rules = noRules("Zed reads tool permissions from the user's settings only.");
