import type { Flaw, ProjectContext } from './model.js';

/** The limits that people give a sub-agent, by the names that they try. */
const LIMITS = {
  allowed: /^(?:allow(?:ed)?|enabled|available|permitted)?tools?$/,
  denied: /^(?:disallow(?:ed)?|denied|deny|disabled|excluded?|blocked|forbidden)tools?$/,
  permissions: /^permissions?$/,
  mode: /^permissions?mode$/,
  readOnly: /^readonly$/,
};

type Limit = keyof typeof LIMITS;

/** Where a harness keeps its sub-agents, and how their front matter limits them. */
export interface Subagents {
  /** A glob. */
  path: string;
  /** The key that does the job of each limit. One that is left out is not judged. */
  keys: Partial<Record<Limit, string>>;
  /** It drops the agent over a key that it does not know. */
  isStrict?: boolean;
}

const FRONT_MATTER = /^\uFEFF?---[ \t]*\r?\n(.*?)^---/ms;

/** Only the keys matter, so the YAML parser is not loaded. */
export function ignoredLimits(
  { path, keys, isStrict }: Subagents,
  context: ProjectContext,
): Flaw[] {
  const known = Object.values(keys);
  return context.matching(path).flatMap((file) => {
    const found = FRONT_MATTER.exec(context.text(file) ?? '');
    const lines = found?.index === 0 ? (found[1] ?? '').split('\n') : [];
    const stated = lines.map((line) => /^["']?([\w-]+)["']? *:/.exec(line)?.[1] ?? '');

    return stated.flatMap((key, index): Flaw[] => {
      const bare = key.toLowerCase().replace(/[_-]/g, '');
      const limit = (Object.keys(LIMITS) as Limit[]).find((one) => LIMITS[one].test(bare));
      const meant = limit && keys[limit];
      if (!meant || known.includes(key)) return [];
      // A file that serves several agents may state the limit once for each.
      if (stated.includes(meant) && !isStrict) return [];
      const outcome = isStrict
        ? 'the sub-agent is not loaded'
        : 'it takes no tool away from this sub-agent';
      return [
        {
          at: { file, position: { line: index + 2, column: 1 } },
          message: `A sub-agent has no key \`${key}\`, so ${outcome}.`,
          repair: `State the limit under \`${meant}\`.`,
          since: '1.1.0',
        },
      ];
    });
  });
}
