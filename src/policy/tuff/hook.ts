import { HOOK_EVENTS, type HookEvent, type PortableHook } from '../../model/policy.js';
import type { SourceFile } from '../checkrein-file.js';
import { readFields, type Form } from '../forms/fields.js';
import { placeOf, readEach, refuse, within, type SourceSpot } from '../forms/spot.js';
import { oneOf, STRING } from '../forms/value-types.js';
import { pathInside, type Confinement } from '../paths.js';
import { COMMAND } from '../tables/hooks.js';
import { readTuffFiles } from './files.js';

/** Tuff takes each of these for some harnesses only. A policy means it for all. */
const ALIASES = new Map<string, HookEvent>([
  ['SessionStart', 'session_start'],
  ['SessionEnd', 'session_end'],
  ['PreToolUse', 'pre_tool_use'],
  ['PostToolUse', 'post_tool_use'],
  ['Stop', 'stop'],
  ['FileChanged', 'after_save'],
  ['pre_tool_execution', 'pre_tool_use'],
  ['post_tool_execution', 'post_tool_use'],
]);

const TUFF_HOOK = {
  noun: 'The `hook` of a Tuff manifest',
  tolerant: true,
  fields: {
    event: {
      ...oneOf([...HOOK_EVENTS, ...ALIASES.keys()]),
      required: true,
      example: 'event = "before_finish"',
    },
    command: { ...COMMAND, required: true, example: 'command = "cargo fmt --check"' },
    working_directory: { ...STRING, example: 'working_directory = "app"' },
  },
} satisfies Form;

/** Tuff writes a script of this name into the hook's folder. */
const WRAPPER = 'run.sh';

export function readTuffHook(manifest: SourceSpot, id: string, reach: Confinement): SourceFile {
  const files = readTuffFiles(manifest, reach);
  if (files.some(({ path }) => path === WRAPPER)) {
    refuse(within(manifest, 'files'), {
      message: `Tuff keeps the name \`${WRAPPER}\` for the script that starts a hook.`,
      repair: 'Rename the file.',
    });
  }

  const hooks = readEach([within(manifest, 'hook')], (spot): PortableHook | undefined => {
    const {
      event: named = '',
      command,
      working_directory = '.',
    } = readFields(spot, TUFF_HOOK) ?? {};
    const event = ALIASES.get(named) ?? HOOK_EVENTS.find((known) => known === named);
    const directory = readDirectory(within(spot, 'working_directory'), working_directory);
    if (!event || !command) return undefined;

    return {
      kind: 'portable',
      name: id,
      event,
      command,
      ...(directory !== '.' && { directory }),
      strict: true,
      files: files.map(({ source, path }) => ({ source, path: `${id}/${path}` })),
      origin: placeOf(spot),
    };
  });
  return { hooks, carries: files.map(({ source }) => source) };
}

function readDirectory(spot: SourceSpot, path: string): string | undefined {
  if (!path.split('/').includes('..')) return pathInside(spot, path);
  return refuse(spot, {
    message: '`working_directory` cannot hold `..`.',
    repair: "Write the folder's path from the project root.",
  });
}
