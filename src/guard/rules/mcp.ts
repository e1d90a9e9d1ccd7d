export { withPlainPunctuation } from '../../model/meaning/matcher.js';
export { splitToolName } from '../payload.js';
