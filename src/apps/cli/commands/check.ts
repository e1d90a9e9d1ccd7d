import type { Comparison } from '../../../checks/comparison/compare.js';
import { parseCheckIds } from '../../../checks/parse-ids.js';
import { Failure } from '../../../lib/failure.js';
import { ownLauncher } from '../../launcher.js';
import { examine } from '../../../checks/examination/examine.js';
import { openProject } from '../../../plan/project/open.js';
import { failedReport, provenanceOf, reportOn } from '../../../checks/examination/report.js';
import { renderDiff } from '../../../reports/diff.js';
import type { Report } from '../../../model/report.js';
import {
  renderReport,
  REPORT_FORMATS,
  type RenderOptions,
  type ReportFormat,
} from '../../../reports/render.js';
import { maskText } from '../../../files/secrets/mask.js';
import { diskWorkspace } from '../../../files/workspace/disk.js';
import { findGitRoot } from '../../../files/workspace/git.js';
import type { Command, ExitCode, Invocation, Terminal } from './command.js';
import type { Project } from '../../../plan/project/model.js';

const EXIT_CODES: Record<Report['status'], ExitCode> = { clean: 0, findings: 1, failed: 2 };
const UNKNOWN_ORIGIN = { repository: null, commit: null };

type Comparer = (project: Project, directory: string, ref: string) => Comparison;

const USAGE: Omit<Command, 'run'> = {
  description:
    'Compiles the policy without writing, and reports drift, rules that do nothing and literal secrets. With no policy, it audits the agent files that are there.',
  options: {
    format: { value: 'FORMAT', choices: REPORT_FORMATS, help: 'How to print the report' },
    verbose: { help: 'List each finding, and what gets past the rules' },
    strict: { help: 'Also fail on warnings and accepted gaps' },
    base: { value: 'REF', help: 'Also say what agents may do that they could not at this commit' },
    'only-new': { help: 'Do not fail on findings that the base has too' },
    'fail-on': {
      value: 'CHECKS',
      repeatable: true,
      help: 'Raise these checks, separated by commas, to errors',
    },
  },
  examples: [
    'checkrein check',
    'checkrein check --strict --format json',
    'checkrein check --base origin/main --only-new --fail-on access-widened',
  ],
};

export function checkCommand(compare: Comparer): Command {
  return {
    ...USAGE,
    run(invocation, terminal) {
      const format = REPORT_FORMATS.find((known) => known === invocation.value('format')) ?? 'text';
      const { report, markdown } = reportOrFailure(invocation, terminal, format, compare);
      terminal.emit(
        renderReport(report, format, {
          colour: terminal.colour,
          verbose: invocation.has('verbose'),
          ...markdown,
        }),
      );
      return EXIT_CODES[report.status];
    },
  };
}

export const check = checkCommand(() => {
  throw new Error('The registry gives a run with --base to check-with-base.ts.');
});

interface Outcome {
  report: Report;
  markdown?: Pick<RenderOptions, 'diff' | 'launcher'>;
}

/** A program that reads the report gets one even when the check could not run. */
function reportOrFailure(
  invocation: Invocation,
  terminal: Terminal,
  format: ReportFormat,
  compare: Comparer,
): Outcome {
  try {
    return checkProject(invocation, terminal, format, compare);
  } catch (error) {
    if (!(error instanceof Failure) || format === 'text') throw error;
    return {
      report: failedReport(maskText(error.message), provenanceOf(terminal.directory, terminal.env)),
    };
  }
}

function checkProject(
  invocation: Invocation,
  { directory, env, progress }: Terminal,
  format: ReportFormat,
  compare: Comparer,
): Outcome {
  const workspace = diskWorkspace(directory);
  const ref = invocation.value('base');
  if (ref === undefined && invocation.has('only-new')) {
    throw new Failure('--only-new needs --base REF, to tell what is new.');
  }
  progress("Reading the policy and the agents' files…");
  const project = openProject(workspace);
  progress(ref === undefined ? 'Checking…' : 'Checking, and comparing with the base…');
  const examination = examine(project, {
    strict: invocation.has('strict'),
    failOn: parseCheckIds(invocation.values('fail-on').join(), '--fail-on'),
    comparison: ref === undefined ? undefined : compare(project, directory, ref),
    onlyNew: invocation.has('only-new'),
  });

  // Asking git costs two processes, and only these formats show the answer.
  const origin =
    format === 'json' || format === 'sarif' ? provenanceOf(directory, env) : UNKNOWN_ORIGIN;
  const report = reportOn([examination], origin);
  if (format !== 'markdown') return { report };

  const diff = renderDiff(examination.changes, workspace.prefix);
  return { report, markdown: { diff, launcher: ownLauncher(findGitRoot(directory) ?? directory) } };
}
