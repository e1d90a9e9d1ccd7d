import { posix } from 'node:path';
import { isTable, itemsOf } from '../../files/documents/value.js';
import type { Server } from '../../model/policy.js';
import type { Rule } from '../../model/rule.js';
import { parseTemplate } from '../../model/template.js';
import type { SourceFile } from '../checkrein-file.js';
import { readFields, type Form } from '../forms/fields.js';
import { readEach, refuse, within, type SourceSpot } from '../forms/spot.js';
import { filledList, oneOf, STRING, STRINGS, TEXT, valueType } from '../forms/value-types.js';
import type { Confinement } from '../paths.js';
import { readFromEnv } from '../tables/references.js';
import { readRules, RULE } from '../tables/rules.js';
import { asTuffReads } from './rules.js';
import { buildServer, nothingToReach, SERVER, type ServerSyntax } from '../tables/servers.js';
import { readTuffHook } from './hook.js';
import { readTuffSkill, readTuffTool } from './skills.js';
import { readTuffWorkflow } from './workflow.js';
import * as z from 'zod/mini';

/** Reads what is particular to one type of manifest. */
type TuffReader = (file: SourceSpot, id: string, reach: Confinement) => SourceFile;

const READERS = new Map<string, TuffReader>([
  ['policy', (file) => ({ rules: readTuffRules(file) })],
  ['mcp-server', (file, id) => ({ servers: readTuffServers(file, id) })],
  ['hook', readTuffHook],
  ['skill', readTuffSkill],
  ['tool', readTuffTool],
  ['workflow', readTuffWorkflow],
]);

/** Where Tuff installs a copy, which may have only the `[policy]` or `[server]` table. */
const INSTALLED_COPIES = [
  { type: 'policy', path: /(?:^|\/)\.\w+\/policies\/(?<id>.+)\/policy\.toml$/ },
  { type: 'mcp-server', path: /(?:^|\/)\.\w+\/mcp-servers\/(?<id>.+)\/server\.toml$/ },
];

const isPlainId = (id: string): boolean =>
  id === id.trim() && id.split('/').every((name) => !/^\.{0,2}$|[\\\0]/.test(name));

const MANIFEST = {
  noun: 'A Tuff manifest',
  tolerant: true,
  fields: {
    id: {
      ...valueType(z.string().check(z.refine(isPlainId)), 'plain names, joined by `/`'),
      required: true,
      example: 'id = "infra-safety"',
    },
    type: { ...oneOf([...READERS.keys()]), required: true, example: 'type = "policy"' },
    version: { ...TEXT, required: true, example: 'version = "1.0.0"' },
    description: { ...TEXT, required: true, example: 'description = "What it is for"' },
    files: { ...STRINGS, example: 'files = ["SKILL.md"]' },
  },
} satisfies Form;

const { effect, command, read, edit, mcp, reason } = RULE.fields;

const TUFF_RULE: Form = {
  noun: 'A rule of a Tuff manifest',
  fields: {
    effect,
    command: { ...command, ...valueType(filledList(STRING.schema), 'a list of one or more words') },
    read,
    edit,
    mcp,
    reason,
  },
  misplaced: (key) =>
    Object.hasOwn(RULE.fields, key)
      ? `Tuff refuses \`${key}\`. Remove it, or move the rule to a checkrein file.`
      : undefined,
};

const TUFF_SERVER = {
  noun: 'The `server` of a Tuff manifest',
  tolerant: true,
  fields: {
    command: SERVER.fields.command,
    args: SERVER.fields.args,
    env: SERVER.fields.env,
    url: SERVER.fields.url,
    headers: SERVER.fields.headers,
    transport: { ...oneOf(['stdio', 'http']), example: 'transport = "http"' },
  },
} satisfies Form;

const TUFF_SYNTAX: ServerSyntax = {
  text: (_, text) => parseTemplate(text),
  setting: (spot) =>
    isTable(spot.value)
      ? readFromEnv(spot)
      : refuse(spot, {
          message: 'A Tuff manifest takes no literal value for a variable or a header.',
          repair: 'Write `{ from_env = "NAME" }`, or declare the server in a checkrein file.',
        }),
};

export function isTuffFile(file: SourceSpot): boolean {
  const declaresType = typeof within(file, 'type').value === 'string';
  return declaresType || posix.basename(file.file) === 'tuff.toml' || !!installedCopy(file);
}

/** A Tuff manifest, or the copy of one that Tuff installs. */
export function readTuffFile(file: SourceSpot, reach: Confinement): SourceFile {
  const { type = '', id = '' } = installedCopy(file) ?? readFields(file, MANIFEST) ?? {};
  const contents = READERS.get(type)?.(file, id || posix.dirname(file.file), reach);
  return { ...contents, capability: { type, id } };
}

function installedCopy({ file }: SourceSpot): { type: string; id: string } | undefined {
  for (const { type, path } of INSTALLED_COPIES) {
    const id = path.exec(file)?.groups?.id;
    if (id !== undefined) return { type, id };
  }
  return undefined;
}

function readTuffRules(file: SourceSpot): Rule[] {
  if (itemsOf(within(file, 'files').value).length > 0) {
    refuse(within(file, 'files'), {
      message: 'A Tuff policy installs no files.',
      repair: 'Remove `files`.',
    });
  }

  const policy = within(file, 'policy');
  const before = file.problems.length;
  const rules = policy.value === undefined ? [] : readRules(policy, TUFF_RULE);
  if (rules.length === 0 && file.problems.length === before) {
    refuse(policy, {
      message: 'A Tuff policy needs at least one rule.',
      repair: 'Add a `[[policy.rules]]` table, or stop including this file.',
    });
  }
  return rules.flatMap((rule) => asTuffReads(rule, policy));
}

function readTuffServers(file: SourceSpot, id: string): Server[] {
  return readEach([within(file, 'server')], (spot) => {
    const stated = readFields(spot, TUFF_SERVER);
    if (!stated) return undefined;

    // Tuff takes stdio as the default even beside a `url`.
    const values = { ...stated, transport: stated.transport ?? 'stdio' };
    const local = values.transport === 'stdio';
    if (!Object.hasOwn(stated, local ? 'command' : 'url')) {
      return refuse(spot, nothingToReach(values));
    }
    if (local && Object.keys(values.headers ?? {}).length > 0) {
      refuse(within(spot, 'headers'), {
        message: 'Only a server that is reached by http takes `headers`.',
        repair: 'Remove them, or set `transport = "http"` and a `url`.',
      });
    }
    return buildServer(id, spot, values, TUFF_SYNTAX);
  });
}
