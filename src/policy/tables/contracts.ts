import * as z from 'zod/mini';
import type { Contract } from '../../model/policy.js';
import { readFields, type Form } from '../forms/fields.js';
import { placeOf, refuse, within, type SourceSpot } from '../forms/spot.js';
import {
  filledList,
  FLAG,
  SECONDS,
  STRING,
  TEXT,
  valueType,
  VARIABLE,
} from '../forms/value-types.js';
import { pathInside } from '../paths.js';
import { misplacedSetting } from './top-level.js';

const DEFAULT_TIMEOUT_SECONDS = 120;

export const CONTRACT = {
  noun: 'A contract',
  fields: {
    commands: {
      ...valueType(
        filledList(filledList(STRING.schema)),
        'a list of one or more commands, each a list of words',
      ),
      required: true,
      description: 'The commands that may run, each as a list of words. There is no shell.',
      example: 'commands = [["npm", "run", "migrate"]]',
    },
    extra_args: {
      ...FLAG,
      description: 'Let the agent add words after a command.',
      example: 'extra_args = true',
    },
    secrets: {
      ...valueType(
        z.array(VARIABLE.schema),
        'a list of names of environment variables, with no `$`',
      ),
      description: 'The environment variables that the commands get.',
      example: 'secrets = ["DATABASE_URL"]',
    },
    secrets_from: {
      ...TEXT,
      description: 'A dotenv file of the project that holds the secrets.',
      example: 'secrets_from = ".env"',
    },
    timeout: { ...SECONDS, description: 'In seconds; 120 by default.', example: 'timeout = 120' },
  },
  misplaced: misplacedSetting,
} satisfies Form;

export function readContract(name: string, spot: SourceSpot): Contract | undefined {
  if (!/^[\w-]+$/.test(name)) {
    refuse(spot, {
      message: "A contract's name is part of a server's, so it takes letters, digits, `_` and `-`.",
      repair: 'Rename it, as in `[contracts.migrate]`.',
    });
  }

  const values = readFields(spot, CONTRACT) ?? {};
  const secretsFrom =
    values.secrets_from && pathInside(within(spot, 'secrets_from'), values.secrets_from);

  values.commands?.forEach(([program = ''], at) => {
    // A program's path may hold a space, so only a bare name with one is surely a mistake.
    if (program !== '' && (!/\s/.test(program) || /^\S*[\\/]/.test(program))) return;
    refuse(within(spot, 'commands', at), {
      message: 'No shell splits a command, so its first word must be the program alone.',
      repair: `Give each word its own string, as in \`${CONTRACT.fields.commands.example}\`.`,
    });
  });
  if (!values.commands) return undefined;

  return {
    name,
    commands: values.commands,
    extraArgs: values.extra_args ?? false,
    secrets: [...new Set(values.secrets)],
    ...(secretsFrom && { secretsFrom }),
    timeout: values.timeout ?? DEFAULT_TIMEOUT_SECONDS,
    origin: placeOf(spot),
  };
}
