import { lineEdits } from '../../reports/line-edits.js';
import type { Location, Report } from '../../model/report.js';
import { diskWorkspace } from '../../files/workspace/disk.js';
import { textIn, type Workspace } from '../../files/workspace/workspace.js';
import type { Run } from './run.js';

/** The report as annotations need it. */
export interface Anchored {
  report: Report;
  /** Of the files that findings name, those that the proposed change edits. */
  changedFiles: string[];
}

/**
 * The verdict is on the test merge, and GitHub shows annotations on the head. Where the base has
 * edited the same file, the lines of the two differ, so each is moved to its place in the head.
 */
export async function anchor(
  run: Run,
  report: Report,
  base: string | undefined,
): Promise<Anchored> {
  const { event } = run.context;
  const anchored: Anchored = { report, changedFiles: [] };
  if (event.kind !== 'pull-request' || !base || report.findings.length === 0) return anchored;

  const merge = diskWorkspace(run.checkout.root);
  const named = report.findings.flatMap(({ file, source }) =>
    source ? [file, source.file] : file,
  );
  const textsIn = (commit: string, files: string[]): Promise<Map<string, string>> =>
    run.history.read(commit, (open) => differentTexts(open(''), merge, files));

  try {
    anchored.changedFiles = [...(await textsIn(base, [...new Set(named)])).keys()];
    if (anchored.changedFiles.length === 0) return anchored;
    const inHead = await textsIn(event.headSha, anchored.changedFiles);
    const moved = mover(merge, inHead);
    const findings = report.findings.map(({ source, ...finding }) => ({
      ...moved(finding),
      ...(source && { source: moved(source) }),
    }));
    return { ...anchored, report: { ...report, findings } };
  } catch {
    // An annotation a few lines off is better than none, and the verdict does not depend on it.
    return anchored;
  }
}

/** The text that `other` has for each file which is not the same in `merge`. */
function differentTexts(other: Workspace, merge: Workspace, files: string[]): Map<string, string> {
  const texts = files.map((file): [string, string] => [file, textOf(other, file)]);
  return new Map(texts.filter(([file, text]) => text !== textOf(merge, file)));
}

function mover(
  merge: Workspace,
  inHead: Map<string, string>,
): <Spot extends Location>(spot: Spot) => Spot {
  const linesInHead = new Map<string, number[]>();
  for (const [file, text] of inHead) {
    const edits = lineEdits(textOf(merge, file).split('\n'), text.split('\n'));
    const lines = edits.filter(({ sign }) => sign !== '+').map(({ after }) => after + 1);
    linesInHead.set(file, lines);
  }
  return (spot) => ({ ...spot, line: linesInHead.get(spot.file)?.[spot.line - 1] ?? spot.line });
}

/** Git may check text out with either line end. */
function textOf(workspace: Workspace, file: string): string {
  return textIn(workspace, file)?.replaceAll('\r\n', '\n') ?? '';
}
