import { baseOf } from '../../model/path-pattern.js';
import type { EveryField } from '../../model/rule.js';
import { PIPE, type PathKind, type Subject, type SubjectKind } from '../../model/subject.js';
import { refuse, type Objection, type SourceSpot } from '../forms/spot.js';
import type { RuleValues } from './rules.js';
import {
  commandSizeRefusal,
  hostRefusal,
  patternRefusal,
  phraseRefusal,
  wordRefusal,
} from './subject-refusals.js';

export const MCP_PATTERN = /^[\w.*-]+:[\w.*-]+$/;

const ASSIGNMENT = /^[A-Za-z_*][\w*]*=/;

type Refusal = (text: string) => Objection | undefined;

/** Each gives its subject, when the rule has a valid value for that key. */
export const SUBJECT_READERS: {
  [K in SubjectKind]: (spot: SourceSpot, values: RuleValues) => EveryField<Subject<K>> | undefined;
} = {
  command: (spot, { command, exact = false, containing, except }) =>
    command && {
      kind: 'command',
      ...takenApart(readWords(spot, command)),
      exact,
      containing: containing && readTexts(spot, 'containing', containing, phraseRefusal),
      except: readWordLists(spot, except),
    },
  read: (spot, values) => values.read && { kind: 'read', ...readPaths(spot, 'read', values) },
  edit: (spot, values) =>
    values.edit && {
      kind: 'edit',
      ...readPaths(spot, 'edit', values),
      deleting: values.deleting || undefined,
    },
  mcp(spot, { mcp, except }) {
    const [server, tool = ''] = mcp?.split(':') ?? [];
    if (server === undefined) return undefined;
    return { kind: 'mcp', server, tool, except: readExceptions(spot, except, toolRefusal) };
  },
  fetch: (spot, { fetch, except }) =>
    fetch && {
      kind: 'fetch',
      hosts: readTexts(spot, 'fetch', fetch, hostRefusal).map(lowerCase),
      except: readExceptions(spot, except, hostRefusal)?.map(lowerCase),
    },
  tool: (_spot, { tool }) => tool && { kind: 'tool', name: tool },
};

const lowerCase = (text: string): string => text.toLowerCase();

function toolRefusal(text: string): Objection | undefined {
  if (MCP_PATTERN.test(text)) return undefined;
  return {
    message: 'An exception to an `mcp` rule has the form `server:tool`.',
    repair: 'Write it like `except = ["github:get_*"]`.',
  };
}

function readWords(spot: SourceSpot, command: (string | string[])[]): string[][] {
  const words = command.map((word) => (typeof word === 'string' ? [word] : [...new Set(word)]));
  words.forEach((choices, at) =>
    refuse(spot, choices.map(wordRefusal).find(Boolean), 'command', at),
  );
  refuse(spot, commandSizeRefusal(words), 'command');
  return words;
}

/**
 * Takes the sources and the variables off the front of a command. A `|` with nothing on one side
 * and an assignment with no command after it stay plain words, as every release has loaded them.
 */
function takenApart(
  stated: string[][],
): EveryField<Pick<Subject<'command'>, 'words' | 'variables' | 'fedBy'>> {
  const stages: string[][][] = [[]];
  for (const choices of stated) {
    if (choices.length === 1 && choices[0] === PIPE) stages.push([]);
    else stages.at(-1)?.push(choices);
  }
  const sources = stages.every((stage) => stage.length > 0) ? stages : [stated];
  const own = sources.pop() ?? [];
  const start = own.findIndex((choices) => !choices.every((word) => ASSIGNMENT.test(word)));
  return {
    words: own.slice(Math.max(start, 0)),
    variables: start > 0 ? own.slice(0, start) : undefined,
    fedBy: sources.length > 0 ? sources : undefined,
  };
}

function readWordLists(spot: SourceSpot, except: RuleValues['except']): string[][] | undefined {
  const lists = except?.map((list, at) => {
    if (typeof list !== 'string') {
      refuse(spot, list.map(wordRefusal).find(Boolean), 'except', at);
      return list;
    }
    // Two words in a flat list could mean either of them, or both.
    const objection = {
      message: 'Each exception to a `command` rule is a list of words, which must all be there.',
      repair: 'Write it like `except = [["--dry-run"], ["--help"]]`.',
    };
    refuse(spot, objection, 'except', at);
    return [list];
  });
  return lists?.length ? lists : undefined;
}

function readPaths(
  spot: SourceSpot,
  key: PathKind,
  values: RuleValues,
): EveryField<Omit<Subject<'read'>, 'kind'>> {
  const refusal: Refusal = (pattern) =>
    patternRefusal(pattern) ??
    (values.outside && baseOf(pattern) === 'project' ? INSIDE_THE_PROJECT : undefined);
  return {
    patterns: readTexts(spot, key, values[key] ?? [], refusal),
    except: readExceptions(spot, values.except, refusal),
    outside: values.outside || undefined,
  };
}

const INSIDE_THE_PROJECT = {
  message: 'This pattern starts at the project root, so with `outside` it could never match.',
  repair: 'Start it with `//` or `~/`. `//**` is any path, and `//**/.env` is that name anywhere.',
};

function readExceptions(
  spot: SourceSpot,
  except: RuleValues['except'] = [],
  refusal: Refusal,
): string[] | undefined {
  const nested = {
    message: 'Only the exceptions to a `command` rule are lists of words.',
    repair: 'Write each as one string, as in `except = [".env.example"]`.',
  };
  const texts = except.flatMap((text, at) => {
    refuse(spot, typeof text === 'string' ? refusal(text) : nested, 'except', at);
    return text;
  });
  return texts.length > 0 ? [...new Set(texts)] : undefined;
}

function readTexts(spot: SourceSpot, key: string, texts: string[], refusal: Refusal): string[] {
  texts.forEach((text, at) => refuse(spot, refusal(text), key, at));
  return [...new Set(texts)];
}
