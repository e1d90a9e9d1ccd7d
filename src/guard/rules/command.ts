export { isTypedAs, startsWith } from '../../model/meaning/commands.js';
