import type { Place } from '../../files/documents/model.js';
import { placeOf, within, type SourceSpot } from '../forms/spot.js';

const KEYS = ['presets', 'skip', 'observe'] as const;

/** One item of a file's `presets`, `skip` or `observe`. */
export interface Choice {
  key: (typeof KEYS)[number];
  name: string;
  at: Place;
}

export function readChoices(
  file: SourceSpot,
  values: Partial<Record<Choice['key'], string[]>>,
): Choice[] {
  return KEYS.flatMap((key) =>
    (values[key] ?? []).map((name, index) => ({
      key,
      name,
      at: placeOf(within(file, key, index)),
    })),
  );
}
