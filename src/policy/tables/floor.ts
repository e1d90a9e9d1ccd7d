import * as z from 'zod/mini';
import type { Floor } from '../../model/policy.js';
import { readFields, type Form } from '../forms/fields.js';
import { refuse, type SourceSpot } from '../forms/spot.js';
import { FLAG, HARNESS_LIST, harnessIds, valueType } from '../forms/value-types.js';
import type { Confinement } from '../paths.js';
import { misplacedSetting } from './top-level.js';

export const FLOOR = {
  noun: '`[floor]`',
  fields: {
    harnesses: {
      ...valueType(
        z.union([z.literal('present'), HARNESS_LIST.schema]),
        '`"present"` or a list of agents',
      ),
      description: 'The agents that a project must list: these, or all that have files in it.',
      example: 'harnesses = "present"',
    },
    accept: {
      ...FLAG,
      description: 'Whether a project may accept a gap in this policy, or skip a part of it.',
      example: 'accept = false',
    },
    update_within_days: {
      ...valueType(z.int().check(z.nonnegative()), 'a whole number of days'),
      description: 'How long a project may stay on an older version.',
      example: 'update_within_days = 30',
    },
  },
  misplaced: misplacedSetting,
} satisfies Form;

export function readFloor(spot: SourceSpot, { isShared }: Confinement): Floor | undefined {
  if (!isShared) {
    refuse(spot, {
      message: '`[floor]` has an effect only in a shared policy that a workflow requires.',
      repair: 'Move it to the file that you publish for other repositories to include.',
    });
    return undefined;
  }
  const { harnesses, accept, update_within_days: days } = readFields(spot, FLOOR) ?? {};
  return {
    harnesses: Array.isArray(harnesses) ? harnessIds(harnesses) : harnesses,
    accept,
    updateWithinDays: days,
  };
}
