import * as z from 'zod/mini';
import {
  canonical,
  isTable,
  tableOf,
  type Table,
  type Value,
} from '../../files/documents/value.js';
import { fingerprint } from '../../files/workspace/fingerprint.js';
import { HOOK_EVENTS, type Hook, type NativeHook, type PortableHook } from '../../model/policy.js';
import { readFields, type Form } from '../forms/fields.js';
import { placeOf, refuse, within, type SourceSpot } from '../forms/spot.js';
import {
  HARNESS_LIST,
  HARNESS_NAME,
  harnessIds,
  oneOf,
  SECONDS,
  TABLE,
  TEXT,
  valueType,
} from '../forms/value-types.js';
import { misplacedSetting } from './top-level.js';

const ID = { ...TEXT, description: 'Its name in findings.', example: 'id = "welcome"' };

export const COMMAND = valueType(
  TEXT.schema.check(
    z.refine((text) => !text.includes('\0')),
    z.overwrite(withLineFeeds),
  ),
  'a shell command that is not blank and holds no NUL character',
);

export const PORTABLE_HOOK = {
  noun: 'A hook',
  fields: {
    event: {
      ...oneOf(HOOK_EVENTS),
      required: true,
      description: 'When it runs.',
      example: 'event = "session_start"',
    },
    command: {
      ...COMMAND,
      required: true,
      description: 'A shell command, run from the project root.',
      example: 'command = "sh scripts/welcome.sh"',
    },
    timeout: { ...SECONDS, description: 'In seconds.', example: 'timeout = 30' },
    harnesses: {
      ...HARNESS_LIST,
      description: 'The agents that get it. By default, all that are listed.',
      example: 'harnesses = ["claude"]',
    },
    id: ID,
  },
  misplaced: misplacedSetting,
} satisfies Form;

export const NATIVE_HOOK = {
  noun: 'A native hook',
  fields: {
    harness: {
      ...HARNESS_NAME,
      required: true,
      description: 'The one agent that gets it.',
      example: 'harness = "claude"',
    },
    native: {
      ...TABLE,
      required: true,
      description: "A piece of that agent's hook table, keyed by its own event names.",
      example: 'native.Stop = [{ hooks = [{ type = "command", command = "sh done.sh" }] }]',
    },
    id: ID,
  },
  misplaced: misplacedSetting,
} satisfies Form;

export function readHook(spot: SourceSpot): Hook | undefined {
  const has = (key: string): boolean => within(spot, key).value !== undefined;
  const native = has('native') || (has('harness') && !has('event'));
  return native ? readNativeHook(spot) : readPortableHook(spot);
}

function readPortableHook(spot: SourceSpot): PortableHook | undefined {
  const { id, event, command, timeout, harnesses } = readFields(spot, PORTABLE_HOOK) ?? {};
  if (!event || !command) return undefined;

  return {
    kind: 'portable',
    name: id ?? `${event} ${command}`,
    event,
    command,
    ...(timeout !== undefined && { timeout }),
    ...(harnesses && { harnesses: harnessIds(harnesses) }),
    origin: placeOf(spot),
  };
}

function readNativeHook(spot: SourceSpot): NativeHook | undefined {
  const { id, harness: named, native } = readFields(spot, NATIVE_HOOK) ?? {};
  const [harness] = harnessIds(named ? [named] : []);
  if (!harness || !native) return undefined;
  const fragment = tableWithLineFeeds(native);

  const events = Object.entries(fragment);
  if (events.length === 0 || !events.every(([, entries]) => isListOfTables(entries))) {
    return refuse(within(spot, 'native'), {
      message: "`native` must give a list of hooks for one or more of the agent's events.",
      repair: `Write it like \`${NATIVE_HOOK.fields.native.example}\`.`,
    });
  }

  if (!fitsJson(fragment)) {
    return refuse(within(spot, 'native'), {
      message: '`native` holds a date, or a number that JSON cannot hold.',
      repair: 'Put that value in quotes.',
    });
  }

  // Several fragments may serve one event, and only their contents tell them apart.
  const digest = fingerprint(canonical(fragment)).slice(0, 8);
  const name = id ?? [harness, ...Object.keys(fragment), digest].join(' ');
  return { kind: 'native', name, harness, fragment, origin: placeOf(spot) };
}

function isListOfTables(value: Value): boolean {
  return Array.isArray(value) && value.length > 0 && value.every(isTable);
}

function fitsJson(value: Value): boolean {
  if (Array.isArray(value) || isTable(value)) return Object.values(value).every(fitsJson);
  return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
}

/** A checkout with CRLF puts that into a string of several lines, and a shell would choke on it. */
function withLineFeeds(text: string): string {
  return text.replaceAll('\r\n', '\n');
}

function tableWithLineFeeds(table: Table): Table {
  const converted = (value: Value): Value => {
    if (typeof value === 'string') return withLineFeeds(value);
    if (Array.isArray(value)) return value.map(converted);
    return isTable(value) ? tableWithLineFeeds(value) : value;
  };
  return tableOf(Object.entries(table).map(([key, value]) => [key, converted(value)]));
}
