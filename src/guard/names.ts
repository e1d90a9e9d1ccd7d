export { rowOf, type NameTable } from '../lib/collections/name-table.js';
