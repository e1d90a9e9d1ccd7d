import { namesIn, type NameTable } from '../../lib/collections/name-table.js';
import { baseName } from '../../lib/portable-path.js';
import {
  deletes,
  edits,
  fetches,
  reads,
  removes,
  type ProgramContext,
  type ProgramReader,
  type ProgramStep,
} from './step.js';

const PATH = 'path literalpath filepath lp pspath';

/** The parameters that take a value. PowerShell takes any start of a name, so the usual ones come first. */
const VALUED = `${PATH} destination destinationpath newname name pattern value encoding itemtype
  totalcount tail first last head filter include exclude erroraction ea inputobject context delimiter
  uri outfile infile method headers body contenttype useragent timeoutsec proxy credential source
  argumentlist args workingdirectory verb windowstyle`;

/** A cmdlet's arguments. */
interface Given {
  operands: string[];
  /** The values of the parameters with these names. */
  named: (names: string) => string[];
  /** The files that it works on, by name and then by position, with wildcards filled in. */
  paths: string[];
}

const remove: ProgramReader = (args, context) => {
  const isRecursive = args.some((word) => /^(?:-r\w*(?::.*)?|\/s)$/i.test(word));
  const isTrial = args.some((word) => /^-whatif$/i.test(word));
  const removal = cmdlet(({ paths }) => (isRecursive ? deletes(paths) : removes(paths, 'tree')));
  return isTrial ? [] : removal(args, context);
};

const copy = cmdlet((given) => {
  const [sources, targets] = endsOf(given);
  return [...reads(sources), ...edits(targets, 'contents'), ...edits(arrivals(sources, targets))];
});

const move: ProgramReader = (args, context) => [
  ...copy(args, context),
  ...cmdlet((given) => removes(endsOf(given)[0], 'tree'))(args, context),
];

const download = cmdlet(({ operands, named }) => [
  ...fetches([...named('uri'), ...operands.filter((word, at) => at === 0 || word.includes('://'))]),
  ...reads(named('infile')),
  ...edits(named('outfile'), 'contents'),
]);

/** The file and download commands of PowerShell and cmd. */
export const POWERSHELL: NameTable<ProgramReader> = {
  'get-content gc type import-csv import-clixml format-hex': cmdlet(({ paths }) => reads(paths)),
  'select-string sls findstr': cmdlet(({ paths, named, operands }) =>
    reads(named('pattern').length > 0 ? paths : paths.filter((path) => path !== operands[0])),
  ),
  'set-content add-content ac out-file tee-object export-csv export-clixml': cmdlet(
    ({ named, operands }) => edits(named(PATH).length > 0 ? named(PATH) : listed(operands[0])),
  ),
  'clear-content clc': cmdlet(({ paths }) => edits(paths)),
  'new-item ni': cmdlet(({ named, paths: [path = '.'] }) =>
    edits([[path, ...named('name')].join('/')]),
  ),
  'remove-item ri del erase rd': remove,
  'copy-item cpi copy xcopy robocopy compress-archive expand-archive': copy,
  'move-item mi move': move,
  'rename-item rni ren': cmdlet(({ paths: [path = '', second], named }) => [
    ...reads([path]),
    ...removes([path], 'tree'),
    ...edits(
      [...named('newname'), ...listed(second)].map((name) => path.replace(/[^/]*$/, () => name)),
    ),
  ]),
  'invoke-webrequest iwr invoke-restmethod irm': download,
  'start-bitstransfer': cmdlet(({ named, operands }) => {
    const [source = '', target] = [...named('source'), ...operands, ...named('destination')];
    return [...fetches([source]), ...edits(listed(target), 'contents')];
  }),
  'certutil bitsadmin': (args) => {
    const at = args.findIndex((word) => word.includes('://'));
    return at < 0 ? [] : [...fetches(args.slice(at, at + 1)), ...edits(args.slice(at + 1, at + 2))];
  },
  'start-process saps': cmdlet(({ named, operands }) => {
    const words = [...named(PATH), ...operands.flatMap(listed), ...named('argumentlist args')];
    return [{ kind: 'command', words: [...words.slice(0, 1), ...words.slice(1).flatMap(namesIn)] }];
  }),
};

/** PowerShell gives POSIX names to its own commands. A parameter that only they have tells them apart. */
export const POWERSHELL_ALIASES: NameTable<ProgramReader> = {
  'rm rmdir': whenCmdlet(remove),
  cp: whenCmdlet(copy),
  mv: whenCmdlet(move),
  'curl wget': whenCmdlet(download),
};

function whenCmdlet(reader: ProgramReader): ProgramReader {
  const own = /^-(?:(?:literal)?path|destination|recurse|uri|outfile|infile)(?::|$)/i;
  return (args, context) => (args.some((word) => own.test(word)) ? reader(args, context) : []);
}

function cmdlet(steps: (given: Given) => ProgramStep[]): ProgramReader {
  return (args, context) => steps(givenBy(args, context));
}

function givenBy(args: string[], context: ProgramContext): Given {
  const values: [name: string, value: string][] = [];
  const operands: string[] = [];
  const words = withListsJoined(args).filter((word) => !/^\/[a-z]$/i.test(word));
  for (let at = 0; at < words.length; at++) {
    const word = words[at] ?? '';
    const [, start, attached] = /^-([a-z]+)(?::(.*))?$/is.exec(word) ?? [];
    const name = start && parameterFor(start.toLowerCase());
    if (!start) operands.push(word);
    else if (name) values.push([name, attached || (words[++at] ?? '')]);
  }

  const named = (names: string): string[] =>
    values.flatMap(([name, value]) => (namesIn(names).includes(name) ? listed(value) : []));
  // A cmdlet fills in a wildcard by itself, in quotes too.
  const paths = [...named(PATH), ...operands.flatMap(listed)].flatMap((path) =>
    /[*?]/.test(path) ? context.glob(path) : path,
  );
  return { operands, named, paths };
}

/** One letter is more often a switch, such as `-f` for `-Force`. */
function parameterFor(start: string): string | undefined {
  const names = namesIn(VALUED);
  if (names.includes(start)) return start;
  return start.length > 1 || start === 'o'
    ? names.find((name) => name.startsWith(start))
    : undefined;
}

/** `a, b` is one argument. */
function withListsJoined(args: string[]): string[] {
  const words: string[] = [];
  for (const word of args) {
    const continues = words.at(-1)?.endsWith(',') === true || word.startsWith(',');
    words.push(continues ? `${words.pop() ?? ''}${word}` : word);
  }
  return words;
}

function listed(value: string | undefined): string[] {
  return value?.split(',').filter(Boolean) ?? [];
}

/** What a copy or a move takes, and where it goes. */
function endsOf({ named, operands, paths }: Given): [sources: string[], targets: string[]] {
  const stated = named('destination destinationpath');
  const isLastTarget = stated.length === 0 && operands.length > (named(PATH).length > 0 ? 0 : 1);
  return isLastTarget ? [paths.slice(0, -1), paths.slice(-1)] : [paths, stated];
}

/** The names that the sources get, if a target is a folder. */
function arrivals(sources: string[], targets: string[]): string[] {
  return targets.flatMap((target) => sources.map((source) => `${target}/${baseName(source)}`));
}
