import { rememberedFor } from '../../../lib/collections/remembered.js';
import type { Place } from '../../../files/documents/model.js';
import {
  itemsOf,
  pairsOf,
  stringAt,
  valueAt,
  type KeyPath,
  type Value,
} from '../../../files/documents/value.js';
import type { HarnessFiles } from '../../config-file.js';

// A harness's hooks are parsed once, from every file that has a `hooks` layout.

/** How a file lists hooks. */
export interface HookLayout {
  /** The table that holds a list for each event. */
  path: KeyPath;
  /** Each item of such a list is a group with `hooks` of its own, rather than a handler. */
  grouped: boolean;
  /** Absent where too little is documented to call a hook void. */
  gate?: GateNames;
}

/** How a harness names the hooks that come before a tool call. */
interface GateNames {
  event: string;
  /** Another name that the harness knows the event by. */
  alias?: string;
  /** Names from other harnesses that match none of its tools. */
  misnomers?: string[];
}

/** One item of an event's list, whoever wrote it. */
export interface ListedHook {
  /** As the file spells it. */
  event: string;
  matcher?: string;
  /** What it runs. */
  handlers: { fields: Value; at: Place }[];
  item: Value;
  at: Place;
  /** It is meant to guard a call, and plainly never runs. The audit says why, and finds more such. */
  isVoid: boolean;
}

const BEFORE_A_TOOL = /^(?:pre|before)_?tool_?(?:use|call|execution)?$/i;

/** A permission rule in the place of a matcher. With brackets that may match nothing, it would run. */
export const AS_A_RULE = /^(Bash|Read|Edit|Write|run_shell_command)\(\w(?![*?{]|.*\)[*?{])[^|]*\)$/;

export const nativeHooks = rememberedFor((files: HarnessFiles): ListedHook[] =>
  files.all.flatMap(({ path: file, spec, document }) =>
    spec.hooks ? hooksIn(file, document?.value, spec.hooks) : [],
  ),
);

export function hooksIn(file: string, root: Value | undefined, layout: HookLayout): ListedHook[] {
  const { gate, grouped } = layout;
  return pairsOf(valueAt(root, layout.path)).flatMap(([event, items]) => {
    const placeOf = (...keys: KeyPath): Place => ({ file, path: [...layout.path, event, ...keys] });

    return itemsOf(items).map((item, index): ListedHook => {
      const at = placeOf(index);
      const matcher = stringAt(item, ['matcher']);
      const isVoid = gate !== undefined && isVoidUnder(gate, event, matcher);
      const handlers = grouped
        ? itemsOf(valueAt(item, ['hooks'])).map((fields, inner) => ({
            fields,
            at: placeOf(index, 'hooks', inner),
          }))
        : [{ fields: item, at }];
      return { event, matcher, handlers, item, at, isVoid };
    });
  });
}

function isVoidUnder(gate: GateNames, event: string, matcher = ''): boolean {
  if (event !== gate.event) return event !== gate.alias && BEFORE_A_TOOL.test(event);
  return (
    AS_A_RULE.test(matcher) || matcher.split('|').every((name) => gate.misnomers?.includes(name))
  );
}
