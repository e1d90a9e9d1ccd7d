import { noRules } from '../support.js';

export const rules = noRules("Zed reads tool permissions from the user's settings only.");
