import { rememberedFor } from '../../../lib/collections/remembered.js';
import type { Place } from '../../../files/documents/model.js';
import {
  itemsOf,
  pairsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../../files/documents/value.js';
import { deadRule, respelt, type Flaw, type RuleFault } from '../audit/model.js';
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
  /** Names from other harnesses that match none of its tools, with the one that would. */
  tools?: ReadonlyMap<string, string>;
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
  /** Why it never runs, although it is meant to guard a call. The hooks of one event may share it. */
  flaw?: Flaw;
}

const BEFORE_A_TOOL = /^(?:pre|before)_?tool_?(?:use|call|execution)?$/i;

export const nativeHooks = rememberedFor((files: HarnessFiles): ListedHook[] =>
  files.all.flatMap(({ path: file, spec, document }) =>
    spec.hooks ? hooksIn(file, document?.value, spec.hooks) : [],
  ),
);

export function hooksIn(file: string, root: Value | undefined, layout: HookLayout): ListedHook[] {
  const { gate, grouped } = layout;
  return pairsOf(valueAt(root, layout.path)).flatMap(([event, items]) => {
    const placeOf = (...keys: KeyPath): Place => ({ file, path: [...layout.path, event, ...keys] });
    const misnamed = gate && misnamedEvent(event, placeOf(), gate);

    return itemsOf(items).map((item, index): ListedHook => {
      const at = placeOf(index);
      const stated = valueAt(item, ['matcher']);
      const matcher = typeof stated === 'string' ? stated : undefined;
      const [flaw = misnamed] =
        event === gate?.event && matcher !== undefined
          ? deadRule(matcher, placeOf(index, 'matcher'), matcherFault(matcher, gate))
          : [];
      const handlers = grouped
        ? itemsOf(valueAt(item, ['hooks'])).map((fields, inner) => ({
            fields,
            at: placeOf(index, 'hooks', inner),
          }))
        : [{ fields: item, at }];
      return { event, matcher, handlers, item, at, flaw };
    });
  });
}

function misnamedEvent(event: string, at: Place, gate: GateNames): Flaw | undefined {
  if (event === gate.event || event === gate.alias || !BEFORE_A_TOOL.test(event)) return undefined;
  const message = `There is no \`${event}\` event, so these hooks never run.`;
  return { at, message, repair: `Write \`${gate.event}\`.` };
}

function matcherFault(matcher: string, { tools }: GateNames): RuleFault | undefined {
  const tool = /^(Bash|Read|Edit|Write|run_shell_command)\(\w[^|]*\)$/.exec(matcher)?.[1];
  if (tool !== undefined) {
    return {
      why: "a matcher sees only the tool's name, so the hook never runs",
      repair: `Write \`${tools?.get(tool) ?? tool}\`, and test the call in the hook.`,
    };
  }
  const meant = matcher.split('|').map((name) => tools?.get(name));
  if (meant.includes(undefined)) return undefined;
  return respelt('no tool has that name, so the hook never runs', [...new Set(meant)].join('|'));
}
