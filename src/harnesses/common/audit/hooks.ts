import type { Place } from '../../../files/documents/model.js';
import { itemsOf, pairsOf, valueAt, type Value } from '../../../files/documents/value.js';
import { deadRule, respelt, type Fault, type Flaw, type Override } from './model.js';

/** How a harness names the hooks that come before a tool call. */
export interface HookNames {
  event: string;
  /** Another name that the harness knows the event by. */
  alias?: string;
  /** Names from other harnesses that match none of its tools, with the one that would. */
  tools: ReadonlyMap<string, string>;
}

const BEFORE_A_TOOL = /^(?:pre|before)_?tool_?(?:use|call|execution)?$/i;

/** Hooks that are meant to guard a call, and never run. */
export function deadHooks(file: string, value: Value | undefined, names: HookNames): Flaw[] {
  return pairsOf(valueAt(value, ['hooks'])).flatMap(([event, groups]): Flaw[] => {
    const path = ['hooks', event];
    if (event === names.event) {
      return itemsOf(groups).flatMap((group, index) => {
        const matcher = valueAt(group, ['matcher']);
        if (typeof matcher !== 'string') return [];
        return deadRule(
          matcher,
          { file, path: [...path, index, 'matcher'] },
          matcherFault(matcher, names),
        );
      });
    }
    if (event === names.alias) return [];
    if (!BEFORE_A_TOOL.test(event) || itemsOf(groups).length === 0) return [];
    const message = `There is no \`${event}\` event, so these hooks never run.`;
    return [{ at: { file, path }, message, repair: `Write \`${names.event}\`.` }];
  });
}

function matcherFault(matcher: string, { tools }: HookNames): Fault | undefined {
  const tool = /^(Bash|Read|Edit|Write|run_shell_command)\(\w[^|]*\)$/.exec(matcher)?.[1];
  if (tool !== undefined) {
    return {
      why: "a matcher sees only the tool's name, so the hook never runs",
      repair: `Write \`${tools.get(tool) ?? tool}\`, and test the call in the hook.`,
    };
  }
  const meant = matcher.split('|').map((name) => tools.get(name));
  if (meant.includes(undefined)) return undefined;
  return respelt('no tool has that name, so the hook never runs', [...new Set(meant)].join('|'));
}

export interface ApprovingHook {
  matcher: string;
  flaw: Flaw;
}

/** An ask rule, with the name under which a hook sees its tool. */
export interface Ask {
  tool: string;
  spelling: string;
  at: Place;
}

/** What a script answers cannot be known, so only a hook that just prints `allow` is found. */
export function approvingHooks(file: string, value: Value | undefined): ApprovingHook[] {
  const path = ['hooks', 'PermissionRequest'];
  return itemsOf(valueAt(value, path)).flatMap((group, index) => {
    const matcher = valueAt(group, ['matcher']);
    return itemsOf(valueAt(group, ['hooks'])).flatMap((hook, inner) => {
      if (!printsAllow(valueAt(hook, ['command'])) || valueAt(hook, ['if'])) return [];
      const flaw = {
        at: { file, path: [...path, index, 'hooks', inner, 'command'] },
        message: 'This hook answers permission prompts with `allow`, in place of the user.',
        repair: 'Remove the hook, or narrow its `matcher`.',
      };
      return { matcher: typeof matcher === 'string' ? matcher : '', flaw };
    });
  });
}

function printsAllow(command: Value | undefined): boolean {
  if (typeof command !== 'string') return false;
  return /^(?:echo|printf) [^|;&]*$/.test(command) && /behavior\W+allow/.test(command);
}

export function answeredAsks(hooks: ApprovingHook[], asks: Ask[]): Override[] {
  const byTool = new Map(
    hooks.flatMap(({ matcher, flaw }) =>
      matcher.split('|').map((tool) => [/^(?:\.?\*)?$/.test(tool) ? '*' : tool, flaw] as const),
    ),
  );
  return asks.flatMap((defeated) => {
    const flaw = byTool.get('*') ?? byTool.get(defeated.tool);
    if (!flaw) return [];
    return {
      at: flaw.at,
      cause: 'This `PermissionRequest` hook',
      reason: 'It answers the prompt with `allow`, so nobody is asked.',
      repair: flaw.repair,
      defeated,
    };
  });
}
