import { remembered } from '../../lib/collections/remembered.js';
import { digest } from './model.js';

const LONGEST_PLAIN = 200;

const digestOf = remembered(digest);

/**
 * Stands for a name within a longer key. A rule with no `id` is named after all its paths, so a key
 * for each of its entries would take time by their square.
 */
export function nameKey(name: string): string {
  return name.length > LONGEST_PLAIN ? digestOf(name) : name;
}
