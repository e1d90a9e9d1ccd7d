import { counted } from '../../lib/text/plural.js';
import { code, fenced, fenceFor } from '../../lib/output/markdown-text.js';
import type { Report } from '../../model/report.js';
import type { RenderOptions } from '../options.js';
import { commandLine, repairCommandFor } from '../repair-command.js';
import { forLog, oneLine } from '../../lib/output/safe-text.js';
import type { Section } from './section.js';

/** A flag that decides something for the team is explained before anyone pastes it. */
const FLAG_NOTES = {
  '--force': 'discards edits made by hand. To keep one, make it in the policy first.',
  '--accept-unenforced': 'records each gap as an exception in the policy, for a reviewer to see.',
};

const OPEN_DIFF_LINES = 40;

export function commandSection(report: Report, { launcher }: RenderOptions): Section {
  const start = { launcher, fromRoot: true };
  if (report.mode === 'audit' && report.status !== 'failed' && report.harnesses.length > 0) {
    const project = report.inventory?.[0]?.project ?? report.findings[0]?.project;
    return step('Next step', [
      'Turn these files into one policy, so that every agent gets the same rules and drift fails the check:',
      fenced(commandLine('init', project, start), 'sh'),
    ]);
  }

  const command = repairCommandFor(report.findings, start);
  if (command === undefined) return step('Repair', []);
  return step('Repair', [
    'Run this at the root of the repository, and commit the result:',
    fenced(command, 'sh'),
    ...Object.entries(FLAG_NOTES)
      .filter(([flag]) => command.includes(` ${flag}`))
      .map(([flag, note]) => `${code(flag)} ${note}`),
  ]);
}

function step(title: string, paragraphs: string[]): Section {
  const items = paragraphs.length === 0 ? [] : [paragraphs.join('\n\n')];
  return { title, items, noun: 'command' };
}

export function diffSection({ mode, changes }: Report, { diff = '' }: RenderOptions): Section {
  const patches = diff.split(/(?<=\n)(?=diff --git )/);
  const readable = patches.filter((patch) => !isMinified(patch)).join('');
  const minified = patches.filter(isMinified).map((patch) => patch.slice(0, patch.indexOf('\n')));
  const items = [
    ...forLog(readable).split('\n').slice(0, -1),
    ...minified.map((header) => `# Left out, being minified: ${oneLine(header)}`),
  ];

  const fence = fenceFor(items.join('\n'));
  const extent = changes.length > 0 ? ` (${counted(changes.length, 'file')})` : '';
  return {
    // `sync` does not run on another tool's source.
    title: `${mode === 'foreign' ? 'What would bring the files in line' : 'What sync would change'}${extent}`,
    folded: items.length > OPEN_DIFF_LINES,
    opening: `${fence}diff`,
    closing: fence,
    items,
    noun: 'line',
  };
}

/** Nobody reads such a patch, and it would take the room of those that people do. */
function isMinified(patch: string): boolean {
  return patch.length > 20_000 && patch.length / patch.split('\n').length > 200;
}
