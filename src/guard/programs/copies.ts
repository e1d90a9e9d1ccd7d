import { isAmong, type NameTable } from '../../lib/collections/name-table.js';
import { baseName } from '../../lib/portable-path.js';
import {
  hasOption,
  readArguments,
  valuesOf,
  type ProgramArguments,
} from '../../model/programs/arguments.js';
import {
  edits,
  reads,
  removes,
  type ProgramContext,
  type ProgramReader,
  type ProgramStep,
} from './step.js';

const TARGET = '-t --target-directory';
const VALUED = `${TARGET} -S --suffix`;

/** The subcommands that have a `cp` below them, as in `aws s3 cp`. */
const COPY_GROUPS = 'container compose s3 storage';
const REMOTE_OPTIONS = `-n --namespace -c --container --context -H --host -f --file --profile
  --region --exclude --include --acl`;

export const COPIERS: NameTable<ProgramReader> = {
  cp: (args, context) => {
    const given = readArguments(args, { valued: VALUED });
    const steps = copy(given, context);
    if (hasOption(given, '-r -R --recursive -a --archive')) return steps;
    return steps.filter((step) => step.kind !== 'read' || context.kind(step.path) !== 'folder');
  },
  mv: (args, context) => move(readArguments(args, { valued: VALUED }), context),

  install: (args, context) => {
    const given = readArguments(args, { valued: `${VALUED} -m --mode -o --owner -g --group` });
    return hasOption(given, '-d --directory') ? edits(given.operands) : copy(given, context);
  },

  ln: (args, context) => {
    const given = readArguments(args, { valued: VALUED });
    if (given.operands.length === 1 && !hasOption(given, TARGET)) given.operands.push('./');
    if (!hasOption(given, '-s --symbolic')) return copy(given, context);
    return pairsOf(given, context).flatMap(({ from, to }): ProgramStep[] => [
      ...removes([to], 'contents'),
      { kind: 'link', path: to, target: from },
    ]);
  },

  scp: (args, context) =>
    local(copy(readArguments(args, { valued: '-i -P -o -F -J -l -c -S' }), context)),

  'docker podman docker-compose kubectl aws gsutil gcloud': (args, context) => {
    const given = readArguments(args, { valued: REMOTE_OPTIONS });
    const [verb, ...operands] = given.operands.slice(
      isAmong(given.operands[0] ?? '', COPY_GROUPS) ? 1 : 0,
    );
    return verb === 'cp' ? local(copy({ options: [], operands }, context)) : [];
  },

  rsync: (args, context) => {
    const given = readArguments(args, {
      valued: `-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from
        --chmod --chown --port --timeout --bwlimit --log-file --backup-dir --link-dest`,
    });
    if (hasOption(given, '-n --dry-run --list-only')) return [];
    // With a final slash, rsync copies what a folder holds rather than the folder.
    const operands = given.operands.map((path) => path.replace(/\/$/, '/.'));
    const pruned = hasOption(given, '--delete') ? pairsOf({ options: [], operands }, context) : [];
    return local([
      ...copy({ options: [], operands }, context),
      ...pruned.map(({ to }): ProgramStep => ({
        kind: 'edit',
        path: to,
        reach: 'tree',
        deletes: 'part',
      })),
    ]);
  },

  dd: (args) => {
    const files = (key: string): string[] =>
      args.filter((word) => word.startsWith(key)).map((word) => word.slice(key.length));
    return [...reads(files('if=')), ...edits(files('of='))];
  },
};

function copy(given: ProgramArguments, context: ProgramContext): ProgramStep[] {
  return pairsOf(given, context).flatMap(({ from, to }) => [
    ...reads([from]),
    ...edits([to], 'contents'),
  ]);
}

/** A move carries the contents to where no rule guards them, so it counts as a read too. */
export function move(given: ProgramArguments, context: ProgramContext): ProgramStep[] {
  const sources = pairsOf(given, context).map(({ from }) => from);
  return [...copy(given, context), ...removes(sources, 'tree')];
}

function pairsOf(given: ProgramArguments, context: ProgramContext): { from: string; to: string }[] {
  const [named] = valuesOf(given, TARGET);
  const sources = named === undefined ? given.operands.slice(0, -1) : given.operands;
  const target = named ?? given.operands.at(-1) ?? '';
  const intoFolder =
    named !== undefined ||
    sources.length > 1 ||
    /\/\.?$/.test(target) ||
    (context.kind(target) === 'folder' && !hasOption(given, '-T --no-target-directory'));
  return sources.map((from) => ({ from, to: intoFolder ? `${target}/${baseName(from)}` : target }));
}

/** Leaves out the paths of other machines, such as `host:app/.env`. */
function local(steps: ProgramStep[]): ProgramStep[] {
  return steps.filter((step) => !('path' in step) || !/^[^/]{2,}?:/.test(step.path));
}
