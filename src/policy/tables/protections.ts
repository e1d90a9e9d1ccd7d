import { LOCKDOWN_SETTINGS, type Protections } from '../../model/protections.js';
import { readFields, type Form } from '../forms/fields.js';
import { placeOf, refuse, within, type SourceSpot } from '../forms/spot.js';
import { FLAG } from '../forms/value-types.js';
import { misplacedSetting } from './top-level.js';

export const LOCKDOWN = {
  noun: '`[lockdown]`',
  fields: {
    sandbox: {
      ...FLAG,
      description: "Switch on the agent's own sandbox, where a project file can.",
      example: 'sandbox = true',
    },
    no_bypass: {
      ...FLAG,
      description: 'Keep a session from switching prompts off.',
      example: 'no_bypass = true',
    },
    only_declared_servers: {
      ...FLAG,
      description: "Shut out every MCP server but this policy's.",
      example: 'only_declared_servers = true',
    },
  },
  misplaced: misplacedSetting,
} satisfies Form;

interface Stated {
  guard?: boolean | string;
  mask?: boolean;
  mask_except?: string[];
  lockdown?: unknown;
}

export function readProtections(file: SourceSpot, stated: Stated): Protections {
  const { guard, mask, mask_except: names = [] } = stated;
  if (mask && guard === false) {
    refuse(within(file, 'mask'), {
      message: '`mask` needs the guard, which this file switches off.',
      repair: 'Set `guard = true`, or remove `mask`.',
    });
  }

  const settings = stated.lockdown ? readFields(within(file, 'lockdown'), LOCKDOWN) : undefined;
  const chosen = LOCKDOWN_SETTINGS.filter((setting) => settings?.[setting]);
  return {
    mask: mask ? placeOf(within(file, 'mask')) : undefined,
    maskExcept: new Map(names.map((name, at) => [name, placeOf(within(file, 'mask_except', at))])),
    lockdown: new Map(chosen.map((name) => [name, placeOf(within(file, 'lockdown', name))])),
  };
}
