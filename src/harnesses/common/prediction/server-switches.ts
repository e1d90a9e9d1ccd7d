import type { Place } from '../../../files/documents/model.js';
import { itemsOf, valueAt, type KeyPath, type Value } from '../../../files/documents/value.js';
import type { Ruling } from './model.js';

/** A table in a harness's file, whose keys can withhold a server or a tool from the model. */
export interface Switches {
  /** Denies a name that the list at `key` holds. */
  barring(key: string, name: string): Ruling | undefined;
  /** Denies a name that the list at `key` leaves out, if there is such a list. */
  limiting(key: string, ...names: string[]): Ruling | undefined;
  /** Denies while `key` has this value. */
  set(key: string, value: boolean): Ruling | undefined;
  value(...keys: string[]): Value | undefined;
  place(...keys: (string | number)[]): Place;
}

export function switchesAt(root: Value | undefined, file: string, path: KeyPath): Switches {
  const value = (...keys: string[]): Value | undefined => valueAt(root, [...path, ...keys]);
  const place = (...keys: (string | number)[]): Place => ({ file, path: [...path, ...keys] });
  const deny = (spelling: string, at: Place): Ruling => ({ effect: 'deny', spelling, at });

  return {
    value,
    place,
    barring(key, name) {
      const index = itemsOf(value(key)).indexOf(name);
      return index < 0 ? undefined : deny(`${key}: ${name}`, place(key, index));
    },
    limiting(key, ...names) {
      const list = value(key);
      const isLeftOut = Array.isArray(list) && !names.some((name) => list.includes(name));
      return isLeftOut ? deny(`${key} without ${names[0]}`, place(key)) : undefined;
    },
    set: (key, off) => (value(key) === off ? deny(`${key}: ${off}`, place(key)) : undefined),
  };
}
