import type { Severity } from '../model/report.js';

export interface RenderOptions {
  /** Text only. */
  colour?: boolean;
  /** Text, annotations and Markdown: each finding by itself, and not one entry for each cause. */
  verbose?: boolean;

  /** Markdown: what `renderDiff` made of the plan. */
  diff?: string;
  /** Markdown: how to start checkrein on a machine that lacks it. It replaces the word `checkrein`. */
  launcher?: string;
  /** Markdown: the address under which the checked commit's files can be read. */
  fileUrl?: string;
  /** Markdown: paragraphs under the verdict. The caller has escaped their text. */
  notes?: string[];
  /** Markdown: the most that it may take. The default is the limit of a job summary. */
  maxBytes?: number;

  /** Annotations: the files that the pull request changes, from the git root. */
  changedFiles?: ReadonlySet<string> | readonly string[];
  /** Annotations: how many of the step's annotations the caller needs for itself. */
  reserved?: Partial<Record<Severity, number>>;
}
