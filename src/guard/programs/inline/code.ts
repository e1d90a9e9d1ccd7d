import { rowOf, type NameTable } from '../../../lib/collections/name-table.js';
import { isKnown } from '../../../model/programs/arguments.js';
import {
  deletes,
  edits,
  fetches,
  reads,
  removes,
  type ProgramContext,
  type ProgramStep,
} from '../step.js';
import { withoutLiterals, type Language } from './literals.js';
import { argumentsAt, textOf, textsOf, type Listing } from './values.js';

/** One call in the code. */
interface Use {
  /** The value of each argument. That of a path whose method is called comes first. */
  texts: string[];
  /** The arguments as they are written. */
  items: string[];
  /** What stands before the name, such as `os.` or `File.`. */
  owner: string;
  source: string;
  listing: Listing;
}

type Meaning = (use: Use) => ProgramStep[];

const first = ({ texts }: Use): string[] => texts.slice(0, 1);

/** Only for those who own the name: a list has `remove` too, and a stream has `write`. */
function of(owners: RegExp, meaning: Meaning): Meaning {
  return (use) => (owners.test(use.owner) ? meaning(use) : []);
}

const FILE_CLASS = /\b(?:File|IO|FileUtils|Bun|Deno|os|shutil|fs|promises)\W+$/;

const read: Meaning = (use) => reads(first(use), 'itself');
const write: Meaning = (use) => edits(first(use));
const remove: Meaning = (use) =>
  /\brecursive\b/.test(use.items.join()) ? deletes(first(use)) : removes(first(use), 'contents');
const copy: Meaning = (use) => [...reads(first(use)), ...edits(use.texts.slice(1, 2), 'contents')];
const move: Meaning = (use) => [...copy(use), ...removes(first(use), 'tree')];

/** The functions of Python, JavaScript, Ruby, Perl and PHP that open a file or run a command. */
const FUNCTIONS: NameTable<Meaning> = {
  'open fopen openSync': open,
  [`readFile readFileSync createReadStream readTextFile readTextFileSync read_text read_bytes read_csv
    read_json read_file dotenv_values readfile parse_ini_file slurp require`]: read,
  'read binread readlines foreach file': of(FILE_CLASS, read),
  file_get_contents: (use) => [...read(use), ...fetch(use)],
  [`writeFile writeFileSync appendFile appendFileSync createWriteStream writeTextFile truncateSync
    writeTextFileSync write_text write_bytes file_put_contents`]: write,
  'write binwrite truncate': of(FILE_CLASS, write),
  'unlink unlinkSync rmSync rmdirSync removeSync rm rm_f rmdir': remove,
  'remove delete': of(FILE_CLASS, remove),
  'rmtree remove_tree rm_r rm_rf remove_dir rimraf rimrafSync': (use) => deletes(first(use)),
  'copyfile copy2 copytree copyFile copyFileSync cpSync cp_r': copy,
  'copy cp': of(FILE_CLASS, copy),
  renameSync: move,
  'rename replace move mv': of(FILE_CLASS, move),
  [`system popen Popen getoutput getstatusoutput check_output check_call execSync execFile execFileSync
    spawn spawnSync shell_exec passthru capture2 capture3`]: run,
  'run call': (use) => (/\bsubprocess\b/.test(use.source) ? run(use) : []),
  // A regular expression has `exec` too, and Python's runs Python.
  exec: (use) => (/\bchild_process\b/.test(use.source) || use.owner === '' ? run(use) : []),
  'fetch urlopen urlretrieve': fetch,
  'get post put patch head': of(/\b(?:requests|httpx|https?|axios|HTTP)\W+$/, fetch),
};

/** A name, with the names that lead to it, before a bracket, a plain argument or an assignment. */
const NAME =
  /(?<![\w$])((?:[\w$]{1,40}(?:\.|::)){0,4})([$A-Za-z_][\w$]*)(?:(?=\()|[ \t]*(=)(?![=~>])\s*|[ \t]+(?=[«$(A-Z]|my\b))/g;
const PATH_METHOD = /^(?:(?:read|write)_(?:text|bytes)|open|unlink|rmdir)$/;

/** What code plainly opens, deletes, runs and fetches. A string that it only mentions is data. */
export function codeSteps(
  source: string,
  language: Language,
  context: ProgramContext,
): ProgramStep[] {
  context.spend(source.length / 16);
  const { code, literals } = withoutLiterals(source, language);
  const listing: Listing = { literals, constants: new Map(), home: context.home };

  return [...code.matchAll(NAME)].flatMap((found) => {
    const [whole, owner = '', name = '', assigns] = found;
    const meaning = assigns ? undefined : rowOf(FUNCTIONS, name);
    if (!assigns && !meaning) return [];
    context.spend(8);
    const start = found.index + whole.length;

    if (!meaning) {
      const [value = ''] = argumentsAt(` ${code.slice(start, start + 400)}`, 0).items;
      listing.constants.set(name, textOf(value, listing).slice(0, 4096));
      return [];
    }
    const { items, end } = argumentsAt(code, start);
    context.spend((end - start) / 2);
    const before = code.slice(Math.max(found.index - 200, 0), found.index) + owner;
    const path = PATH_METHOD.test(name) ? receiverIn(before, listing) : [];
    const texts = [...path, ...items.map((item) => textOf(item, listing))];
    const known = owner === '' && before.endsWith('.') ? moduleIn(before, listing) : owner;
    return meaning({ texts, items, owner: known, source, listing });
  });
}

/** The path whose method is called, as in `Path(".env").read_text()`. */
function receiverIn(before: string, listing: Listing): string[] {
  const [, name] = /(?<![\w.])(\w+)\.$/.exec(before) ?? [];
  if (name !== undefined) return [listing.constants.get(name) ?? []].flat();
  const [, made] = /((?:\(\s*)?[\w.]*Path\b[^=;\n]*\))\.$/.exec(before) ?? [];
  return made === undefined
    ? []
    : [textOf(made.slice(Math.max(made.lastIndexOf('Path'), 0)), listing)];
}

/** `require("fs").` is as good as `fs.`. */
function moduleIn(before: string, { literals }: Listing): string {
  const [, at] = /«(\d+)»\)\.$/.exec(before) ?? [];
  return `${/require\(«\d+»\)\.$/.test(before) ? literals[Number(at)] : ''}.`;
}

const MODE = /^(?:[rwax][bt+]*|\+?[<>]{1,2}(?::.*)?)$/;

/** The mode follows the path or, in Perl, comes between a handle and the path or leads the path. */
function open({ texts, items }: Use): ProgramStep[] {
  const isPerl = /^(?:my\b|[A-Z]+$)/.test(items[0] ?? '') && !isKnown(texts[0] ?? '');
  const given = texts.slice(Number(isPerl));
  const [, lead = '', path = ''] =
    /^(\+?[<>]*)\s*([^]*)/.exec(given.find((text) => !MODE.test(text)) ?? '') ?? [];
  const mode = given.find((text) => MODE.test(text)) ?? lead;
  return [
    ...(/^[wax>]/.test(mode) ? [] : reads([path], 'itself')),
    ...(/^[wax>]|\+/.test(mode) ? edits([path]) : []),
  ];
}

/** One string is a script, and several, or a list, are a program and its arguments. */
function run({ items, listing }: Use): ProgramStep[] {
  const isSetting = (item: string, at: number): boolean =>
    at > 0 && /^\{|^\w+\s*[=:]|=>|^function\b/.test(item);
  const words = items
    .filter((item, at) => !isSetting(item, at))
    .flatMap((item) => textsOf(item.replace(/\.split\([^)]*\)$|^shlex\.split/, ''), listing));
  const [text = ''] = words;
  return [/\s/.test(text) ? { kind: 'script', text } : { kind: 'command', words }];
}

function fetch(use: Use): ProgramStep[] {
  return fetches(first(use).filter((text) => /^https?:\/\//i.test(text)));
}
