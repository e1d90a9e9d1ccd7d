import type { NameTable } from '../../lib/collections/name-table.js';
import { hasOption, readArguments, valuesOf } from '../../model/programs/arguments.js';
import { filesOfAgentPatch, filesOfUnifiedDiff } from '../patches.js';
import {
  edits,
  inFolders,
  reads,
  type ProgramContext,
  type ProgramReader,
  type ProgramStep,
} from './step.js';

/** Programs that pack files, or that unpack an archive or a patch over them. */
export const ARCHIVERS: NameTable<ProgramReader> = {
  tar,

  zip: (args) => {
    const exclusions = args.findIndex((word) => word === '-x' || word === '--exclude');
    const kept = exclusions < 0 ? args : args.slice(0, exclusions);
    const { operands } = readArguments(kept, { valued: '-P -b -n' });
    return [...edits(operands.slice(0, 1)), ...reads(operands.slice(1))];
  },

  unzip: (args) => {
    const given = readArguments(args, { valued: '-d -P -x' });
    const [folder = '.'] = valuesOf(given, '-d');
    const written = hasOption(given, '-l -p -t -v -c -Z') ? [] : [folder];
    return [...reads(given.operands.slice(0, 1)), ...edits(written, 'contents')];
  },

  patch: (args, context) => {
    const given = readArguments(args, { valued: '-p -i --input -d --directory -o --output -F -r' });
    if (hasOption(given, '--dry-run')) return [];
    const named = [...valuesOf(given, '-o --output'), ...given.operands].slice(0, 1);
    const folders = valuesOf(given, '-d --directory');
    const files = named.length > 0 ? named : patchedBy(valuesOf(given, '-i --input'), context);
    return edits(files.map((file) => inFolders(folders, file)));
  },

  'apply_patch applypatch': ([patch], { stdin }) => edits(filesOfAgentPatch(patch ?? stdin)),
};

/** The files that some patches change, as far as the script shows them. With none, it is the input. */
export function patchedBy(patches: string[], context: ProgramContext): string[] {
  const texts = patches.length > 0 ? patches.map((path) => context.content(path)) : [context.stdin];
  return texts.flatMap((text) => filesOfUnifiedDiff(text ?? ''));
}

function tar([first = '', ...rest]: string[]): ProgramStep[] {
  // Its first word may be a cluster with no dash, in which `f` need not come last.
  const cluster = /^[A-Za-z]+$/.test(first) ? `-${first.replace(/f(.*)/, '$1f')}` : first;
  const given = readArguments([cluster, ...rest], {
    valued: `-f --file -C --directory -T --files-from -X --exclude-from --exclude --transform
      --strip-components --owner --group --mode -I`,
  });
  const archive = valuesOf(given, '-f --file');
  const folders = valuesOf(given, '-C --directory');
  const members = given.operands.map((path) => inFolders(folders, path));

  if (hasOption(given, '-c --create -r --append -u --update')) {
    return [...edits(archive), ...reads(members)];
  }
  const extracts = hasOption(given, '-x --extract --get') && !hasOption(given, '-O --to-stdout');
  const written = extracts ? [inFolders(folders, '.'), ...members] : [];
  return [...reads(archive), ...edits(written, 'contents')];
}
