import * as z from 'zod/mini';
import { PRESET_NAMES, RECOMMENDED } from '../../model/preset.js';
import type { Form } from '../forms/fields.js';
import { FLAG, HARNESS_LIST, TABLE, TABLES, TEXTS, valueType } from '../forms/value-types.js';

const SETTINGS = {
  harnesses: {
    ...HARNESS_LIST,
    required: true,
    description: 'The coding agents that get the policy.',
    example: 'harnesses = ["claude", "codex"]',
  },
  presets: {
    ...valueType(z.array(z.enum([RECOMMENDED, ...PRESET_NAMES])), 'a list of presets'),
    description: 'Ready-made rules. They switch the guard on, unless `guard` says otherwise.',
    example: 'presets = ["recommended"]',
  },
  skip: {
    ...TEXTS,
    description: 'Rules of a preset that this project leaves out.',
    example: 'skip = ["git/reset-hard"]',
  },
  observe: {
    ...TEXTS,
    description: 'Presets or rules that are only logged, for a trial, and stop nothing.',
    example: 'observe = ["infrastructure"]',
  },
  guard: {
    ...valueType(
      z.union([FLAG.schema, z.literal('if-available')]),
      '`true`, `false` or `"if-available"`',
    ),
    description: 'Also enforce the rules with a pre-tool hook, which needs Node.',
    example: 'guard = true',
  },
  mask: {
    ...FLAG,
    description:
      'Hide the credentials of files that a rule denies reading, in every tool result. It needs the guard.',
    example: 'mask = true',
  },
  mask_except: {
    ...TEXTS,
    description: 'Names whose values are no secret, and stay in sight.',
    example: 'mask_except = ["PUBLIC_KEY_ID"]',
  },
  folders: {
    ...TEXTS,
    description:
      'Subfolders that also get the policy, for agents that read no settings from a parent folder.',
    example: 'folders = ["packages/*"]',
  },
  include: {
    ...valueType(z.array(z.unknown()), 'a list of paths and shared policies'),
    description: 'Other source files, in this project or in another repository.',
    example: 'include = ["policies/*.toml"]',
  },
  skills: {
    ...TEXTS,
    description: 'Folders that hold a SKILL.md.',
    example: 'skills = [".agents/skills/*"]',
  },
  index_skill: {
    ...FLAG,
    description: "Generate a skill that lists the project's servers, contracts and rules.",
    example: 'index_skill = true',
  },
};

export const CHECKREIN_FILE = {
  noun: 'A checkrein file',
  fields: {
    ...SETTINGS,
    policy: { ...TABLE, description: 'What agents must not do.', example: '[[policy.rules]]' },
    lockdown: { ...TABLE, description: 'Limits on a whole session.', example: '[lockdown]' },
    floor: {
      ...TABLE,
      description: 'In a shared policy: the least that it asks of each project.',
      example: '[floor]',
    },
    servers: { ...TABLE, description: 'MCP servers, by name.', example: '[servers.github]' },
    hooks: { ...TABLES, description: 'Commands run at agent events.', example: '[[hooks]]' },
    contracts: {
      ...TABLE,
      description: 'Commands that an agent may run with secrets that it never sees, by name.',
      example: '[contracts.migrate]',
    },
    accept: { ...TABLES, description: 'Reviewed exceptions.', example: '[[accept]]' },
  },
  misplaced: (key) =>
    /^(?:rules?|deny|ask|permissions)$/.test(key)
      ? 'Start each rule with the line `[[policy.rules]]`.'
      : undefined,
} satisfies Form;

export const INCLUDED_FILE = {
  ...CHECKREIN_FILE,
  fields: { ...CHECKREIN_FILE.fields, harnesses: { ...SETTINGS.harnesses, required: false } },
} satisfies Form;

/** In TOML, a setting that is added at the end of the file lands in the last table. */
export function misplacedSetting(key: string): string | undefined {
  if (!Object.hasOwn(SETTINGS, key)) return undefined;
  return `If it is meant for the whole policy, move \`${key}\` above the first table header.`;
}
