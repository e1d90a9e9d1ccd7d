import type { Malformed } from './syntax.js';

type Wording = Pick<Malformed, 'message' | 'repair'>;

/** Matched against a fault's line, from where the fault is. */
const CAUSES: [RegExp, Wording][] = [
  [
    /^(?:<{7} |={7}\r?$|>{7} )/,
    { message: 'This is the marker of a merge conflict.', repair: 'Resolve the conflict.' },
  ],
  [
    /^[\w.-]*[\u00a0\u2000-\u200d\u202f\u2060\u3000\ufeff]/,
    {
      message: 'There is a no-break space or another invisible character here.',
      repair: 'Type the line again, with ordinary spaces.',
    },
  ],
  [
    /^[‘’“”„]/,
    { message: 'This is a curly quote.', repair: 'Put text in straight double quotes.' },
  ],
  [
    /^\r[^]/,
    {
      message: 'A line ends here with a carriage return alone.',
      repair: 'Save the file with LF or CRLF line ends.',
    },
  ],
];

/** Names a cause that comes from pasting or saving, which a parser can only describe by its effect. */
export function wordingOf(fault: Malformed, text: string): Wording {
  const [rest = ''] = text.slice(fault.offset).split('\n', 1);
  const { message, repair } = CAUSES.find(([pattern]) => pattern.test(rest))?.[1] ?? fault;
  return { message, repair };
}
