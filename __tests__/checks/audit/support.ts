import { deny, listing } from '../../support/policies.js';
import { repository } from '../../support/repository.js';

export const CLAUDE = '.claude/settings.json';
export const GEMINI = '.gemini/settings.json';
export const CODEX = '.codex/config.toml';

export const denying = (...rules) => ({ permissions: { deny: rules } });

export const prefixRule = (pattern, decision = 'forbidden') =>
  `prefix_rule(pattern = ${JSON.stringify(pattern)}, decision = "${decision}")\n`;

/** One `[[rule]]` on one line of an array, so that a finding's line shows the whole rule. */
export function geminiPolicy(...rules) {
  const inline = (rule) =>
    Object.entries({ toolName: 'run_shell_command', decision: 'deny', priority: 900, ...rule })
      .map(([key, value]) => `${key} = ${JSON.stringify(value)}`)
      .join(', ');
  return `rule = [\n${rules.map((rule) => `  { ${inline(rule)} },\n`).join('')}]\n`;
}

export const loadedByGemini = (policy, settings = {}) => ({
  [GEMINI]: { policyPaths: ['~/.gemini/policies', '.gemini/policies'], ...settings },
  '.gemini/policies/team.toml': policy,
});

/** The findings of one check by line, each with the `text` of the line that it points at. */
export function findingsIn(project, check) {
  const inOrder = project.findings(check).sort((left, right) => left.line - right.line);
  return inOrder.map((finding) => ({
    ...finding,
    text: project.read(finding.file).split('\n')[finding.line - 1].trim(),
  }));
}

export const audit = (files, check) => findingsIn(repository(files), check);

export const policy = (harnesses, ...rules) => listing(...harnesses) + rules.map(deny).join('');

/** A repository that `sync` has brought in line with `source`. */
export function synced(source, files = {}) {
  const project = repository({ 'checkrein.toml': source, ...files });
  project.sync('--accept-unenforced');
  return project;
}
