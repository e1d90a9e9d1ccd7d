import { noRules } from '../common/rules/support.js';

export const rules = noRules('The Open Agents layout has no file for permission rules.');
