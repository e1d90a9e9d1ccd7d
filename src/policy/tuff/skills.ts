import { posix } from 'node:path';
import { pairsOf, type Value } from '../../files/documents/value.js';
import type { Server } from '../../model/policy.js';
import { SKILL_FILE, toolFolder } from '../../model/skill.js';
import type { SourceFile } from '../checkrein-file.js';
import { readFields, type Form } from '../forms/fields.js';
import { placeOf, refuse, within, type SourceSpot } from '../forms/spot.js';
import { FLAG, oneOf, STRINGS, TEXT, valueType } from '../forms/value-types.js';
import type { Confinement } from '../paths.js';
import { readTuffFiles, readTuffPath } from './files.js';
import * as z from 'zod/mini';

const PARAMETERS = {
  noun: 'The `parameters` of a Tuff tool',
  tolerant: true,
  fields: {
    type: { ...oneOf(['object']), required: true, example: 'type = "object"' },
    properties: {
      ...valueType(
        z.custom((value) => pairsOf(value as Value).length > 0),
        'a table of one or more parameters',
      ),
      required: true,
      example: 'properties = { path = { type = "string" } }',
    },
  },
} satisfies Form;

const IMPLEMENTATION = {
  noun: 'The `implementation` of a Tuff tool',
  tolerant: true,
  fields: {
    language: { ...TEXT, required: true, example: 'language = "python3"' },
    entrypoint: { ...TEXT, required: true, example: 'entrypoint = "main.py"' },
    mcp: { ...FLAG, example: 'mcp = true' },
    runtime_deps: { ...STRINGS, example: 'runtime_deps = ["requests"]' },
  },
} satisfies Form;

/** An id may hold `/`, and not every agent looks for skills in nested folders. */
export function flatName(id: string): string {
  return id.replaceAll('/', '-');
}

export function readTuffSkill(file: SourceSpot, id: string, reach: Confinement): SourceFile {
  const before = file.problems.length;
  const files = readTuffFiles(file, reach);
  const carries = files.map(({ source }) => source);

  const main = files.find(({ path }) => path === SKILL_FILE);
  if (main) {
    const folder = posix.dirname(main.source);
    const origin = placeOf(within(file, 'id'));
    return { skills: [{ name: flatName(id), folder, files, origin }], carries };
  }
  if (file.problems.length === before) {
    refuse(within(file, 'files'), {
      message: `A Tuff skill needs \`${SKILL_FILE}\` among its \`files\`, or no agent would list it.`,
      repair: `Write \`files = ["${SKILL_FILE}"]\`.`,
    });
  }
  return { carries };
}

export function readTuffTool(file: SourceSpot, id: string, reach: Confinement): SourceFile {
  const listed = readTuffFiles(file, reach);
  readFields(within(file, 'parameters'), PARAMETERS);
  const implementation = within(file, 'implementation');
  const { language, entrypoint, mcp } = readFields(implementation, IMPLEMENTATION) ?? {};

  // It may be named as it is installed, without its `src/`.
  const main =
    listed.find(({ path }) => path === entrypoint) ??
    (entrypoint ? readTuffPath(within(implementation, 'entrypoint'), reach) : undefined);
  if (!main || !language) return {};

  const name = flatName(id);
  const files = listed.some(({ path }) => path === main.path) ? listed : [...listed, main];
  const server: Server = {
    name,
    transport: 'stdio',
    command: [language],
    args: [[`${toolFolder(name)}/${main.path}`]],
    env: new Map(),
    headers: new Map(),
    origin: placeOf(implementation),
  };
  return {
    tools: [{ name, files, origin: placeOf(within(file, 'id')) }],
    servers: mcp ? [server] : [],
    carries: files.map(({ source }) => source),
  };
}
