import { groupsOf } from '../lib/collections/group-by.js';
import { shellWord } from '../lib/text/shell-quote.js';
import { isExcused } from '../model/findings.js';
import type { Finding } from '../model/report.js';
import { oneLine } from '../lib/output/safe-text.js';

const SYNC_FLAG = / --(?:force|accept-unenforced)\b/g;

interface Start {
  /** What stands for the word `checkrein`. */
  launcher?: string;
  /** The command is run in the git root, so it has to name each project's folder. */
  fromRoot?: boolean;
}

/** One command line that makes every repair that a command can make. */
export function repairCommandFor(findings: readonly Finding[], start: Start): string | undefined {
  const repairs = findings.flatMap((finding) => {
    const { repairCommand, project } = finding;
    if (!repairCommand?.startsWith('checkrein ') || isExcused(finding)) return [];
    const verb = repairCommand.replace(SYNC_FLAG, '').slice('checkrein '.length);
    const repair = { project, verb, flags: repairCommand.match(SYNC_FLAG) ?? [] };
    // `update` leaves the harnesses' files behind the new copy.
    return verb === 'update' ? [repair, { project, verb: 'sync', flags: [] }] : [repair];
  });

  // `sync` comes last, because the other commands change what it compiles.
  const commands = groupsOf(repairs, ({ project, verb }) => [project, verb])
    .sort(([a], [b]) => Number(a.verb === 'sync') - Number(b.verb === 'sync'))
    .map((group) => {
      const [{ project, verb }] = group;
      const flags = new Set(group.flatMap((repair) => repair.flags));
      return commandLine(verb + [...flags].join(''), project, start);
    });
  return commands.length === 0 ? undefined : commands.join(' && ');
}

export function commandLine(words: string, project: string | undefined, start: Start): string {
  const needsFolder = start.fromRoot && project !== undefined && !words.startsWith('-C ');
  const folder = needsFolder ? ` -C ${shellWord(project)}` : '';
  return oneLine(`${start.launcher ?? 'checkrein'}${folder} ${words}`);
}
