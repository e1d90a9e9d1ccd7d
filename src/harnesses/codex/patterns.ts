import { respelt, type RuleFault } from '../common/audit/model.js';

/** Words that follow a program and are hardly ever one themselves. */
const SUBCOMMAND =
  /^(?:-.*|add|apply|checkout|clean|commit|delete|deploy|destroy|exec|install|merge|pr|publish|pull|push|rebase|release|remove|reset|restore|run|stash|tag)$/;

const OPERATOR = /^(?:\|\|?|&&|;|>>?|<)$/;

export function spellPattern(words: string[][]): string {
  const spell = (choices: string[]): string =>
    choices.map((word) => JSON.stringify(word)).join(', ');
  return `[${words.map((word) => (word.length === 1 ? spell(word) : `[${spell(word)}]`)).join(', ')}]`;
}

/** Codex compares a pattern with a command's leading words, one by one and letter for letter. */
export function fitsPattern(pattern: string[][], words: string[]): boolean {
  return (
    pattern.length <= words.length &&
    pattern.every((choices, index) => choices.includes(words[index] ?? ''))
  );
}

export function patternFault(words: string[][]): RuleFault | undefined {
  const [programs = [], ...rest] = words;
  const split = (texts: string[]): string => spellPattern(texts.map((word) => [word]));

  if (rest.length === 0 && programs.slice(1).some((word) => SUBCOMMAND.test(word))) {
    const why = `an inner list holds alternatives for one word, so this is about every \`${programs[0]}\` command`;
    return respelt(why, split(programs));
  }

  // One live alternative keeps the rule alive.
  const always = (test: RegExp) => (choices: string[]) => choices.every((word) => test.test(word));
  if (words.some(always(OPERATOR))) {
    return {
      why: 'each command of a pipeline or chain is matched by itself',
      repair: 'Name one of the commands.',
    };
  }

  const starred = words.findIndex(always(/\*/));
  if (starred >= 0) return starFault(words, starred);

  // Later on, a word with a space may be a quoted argument, such as the script after `-c`.
  const isScript = (index: number): boolean => words[index - 1]?.[0]?.startsWith('-') ?? false;
  if (words.some((choices, index) => always(/\S\s+\S/)(choices) && !isScript(index))) {
    const separate = words.flatMap((choices) =>
      choices.length === 1
        ? choices
            .join('')
            .split(/\s+/)
            .map((word) => [word])
        : [choices],
    );
    return respelt('each item is one word of the command', spellPattern(separate));
  }
  return undefined;
}

const READS_AS_BAN = /^(?:never|do not|don't|forbid|block|deny|prevent|disallow)/i;

/** A rule with no `decision` allows, and people forget to give one. */
export function allowFault(justification = ''): RuleFault | undefined {
  if (!READS_AS_BAN.test(justification)) return undefined;
  return {
    why: 'its justification reads like a ban, but it allows the command, as any rule does by default',
    repair: 'Write `decision = "forbidden"`.',
  };
}

function starFault(words: string[][], starred: number): RuleFault {
  const why = 'a `*` is literal';
  const last = words[starred]?.map((word) => word.replace(/:?\*$/, '')) ?? [];
  const isClosing = starred === words.length - 1 && !last.some((word) => /\*|[/=]$/.test(word));
  const kept = [...words.slice(0, -1), last].filter((choices) => choices.join('') !== '');
  if (!isClosing || kept.length === 0) {
    return { why, repair: 'Spell the words out, or end the pattern before the one that varies.' };
  }
  return respelt(`${why}, and a pattern already covers any further words`, spellPattern(kept));
}
