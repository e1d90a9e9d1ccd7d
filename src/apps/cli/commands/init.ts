import { realpathSync } from 'node:fs';
import { planInit, type Initialised } from '../../adopt/init.js';
import { workflowChange } from '../../adopt/workflow.js';
import { Failure } from '../../../lib/failure.js';
import type { HarnessId } from '../../../model/harness-ids.js';
import { GRANT_KINDS, POLICY_FILE, type GrantKind } from '../../../model/policy.js';
import type { StatedInclude } from '../../../policy/source-form.js';
import { maskText } from '../../../files/secrets/mask.js';
import { listedNames } from '../../../lib/text/wording.js';
import { paintedDiff, renderDiff } from '../../../reports/diff.js';
import { planTakingIn } from '../../adopt/take-in.js';
import { summarise } from '../../../checks/examination/report.js';
import type { Change } from '../../../model/report.js';
import { initText } from '../../adopt/text.js';
import { withOrigins } from '../../../checks/shared-policies/origins.js';
import { diskWorkspace } from '../../../files/workspace/disk.js';
import { findGitRoot } from '../../../files/workspace/git.js';
import { writeChanges } from '../../../files/workspace/write.js';
import { TEXT_OR_JSON, type Command, type Invocation } from './command.js';
import { harnessNamed } from './harness-option.js';

export const init: Command = {
  description:
    'Writes checkrein.toml with the recommended presets and the rules and servers that the agents already have, and a workflow that checks it. It overwrites nothing and asks nothing.',
  options: {
    harnesses: {
      value: 'LIST',
      help: 'The agents to cover, separated by commas (default: those that have files here)',
    },
    include: { value: 'URL', help: 'Adopt the shared policy in this git repository instead' },
    ref: { value: 'REF', help: "The shared policy's tag, branch or commit" },
    path: { value: 'FILE', help: "The shared policy's file" },
    allow: {
      value: 'LIST',
      repeatable: true,
      help: 'What it may bring besides rules, such as servers,hooks',
    },
    update: { help: "Add the rules and servers that only the agents' files have" },
    'dry-run': { help: 'Print the diff, and write nothing' },
    format: TEXT_OR_JSON,
  },
  examples: [
    'checkrein init',
    'checkrein init --update --dry-run',
    'checkrein init --include https://github.com/acme/policies.git --ref v1 \\',
    '  --path infra/tuff.toml --harnesses claude,codex',
  ],

  run(invocation, terminal) {
    const { directory, env } = terminal;
    const workspace = diskWorkspace(directory);
    const harnesses = chosenHarnesses(invocation);
    const include = sharedInclude(invocation);
    const asJson = invocation.value('format') === 'json';
    const [dryRun, update] = [invocation.has('dry-run'), invocation.has('update')];
    if (update && (include ?? harnesses)) {
      throw new Failure(
        `\`--update\` keeps the agents and includes of ${POLICY_FILE}. Edit them there.`,
      );
    }

    if (!update && workspace.kind(POLICY_FILE) !== undefined) {
      const error = `There is a ${POLICY_FILE} already, and \`init\` overwrites nothing. \`init --update\` adds the rules and servers that only the agents' files have.`;
      if (asJson) terminal.printJson({ version: 1, status: 'refused', error });
      else terminal.warn(error);
      return 1;
    }

    const result = update
      ? planTakingIn(workspace)
      : withOrigins({ env }, (origins) =>
          planInit(workspace, { harnesses, shared: include && { include, origins } }),
        );
    // GitHub looks for workflows at the repository's root, which may be above the project.
    const root = findGitRoot(realpathSync(directory)) ?? directory;
    const workflow = !update && workflowChange(diskWorkspace(root), workspace.prefix, include);
    const atRoot = workflow ? [workflow] : [];
    if (!dryRun) {
      writeChanges(directory, result.changes);
      writeChanges(root, atRoot);
    }

    const changes = [...summarise(result.changes, workspace.prefix), ...summarise(atRoot, '')];
    const diff = dryRun
      ? renderDiff(result.changes, workspace.prefix) + renderDiff(atRoot, '')
      : undefined;
    if (asJson) terminal.printJson({ ...documentOf(result, changes, dryRun), diff });
    else terminal.print(initText(result, changes, diff && paintedDiff(diff)));
    return 0;
  },
};

function chosenHarnesses(invocation: Invocation): HarnessId[] | undefined {
  const names = invocation
    .value('harnesses')
    ?.split(/[\s,]+/)
    .filter(Boolean);
  const ids = names?.map(harnessNamed);
  return ids?.length ? [...new Set(ids)] : undefined;
}

function sharedInclude(invocation: Invocation): StatedInclude | undefined {
  const [git, ref, path] = ['include', 'ref', 'path'].map((option) => invocation.value(option));
  const allow = [...new Set(invocation.values('allow').flatMap((list) => list.split(/[\s,]+/)))]
    .filter(Boolean)
    .map(grantNamed);
  if (git && ref && path) return { git, ref, path, allow };
  if (git ?? ref ?? path ?? allow[0])
    throw new Failure('A shared policy needs all of `--include`, `--ref` and `--path`.');
  return undefined;
}

function grantNamed(name: string): GrantKind {
  const kind = GRANT_KINDS.find((known) => known === name);
  if (!kind) throw new Failure(`\`--allow\` takes ${listedNames(GRANT_KINDS, 'or')}.`);
  return kind;
}

function documentOf(
  { from, found, refusals, secrets, notes }: Initialised,
  changes: Change[],
  dryRun: boolean,
): object {
  return {
    version: 1,
    status: dryRun ? 'planned' : 'written',
    dryRun,
    from,
    harnesses: found.harnesses,
    rules: found.rules.map(({ name }) => name),
    servers: found.servers.map(({ name }) => name),
    conflicts: found.rules.flatMap(({ name, heldBy, conflicts = [] }) =>
      conflicts.map(({ harness, spelling, file }) => ({
        rule: name,
        keptFor: heldBy,
        harness,
        allows: maskText(spelling),
        file,
      })),
    ),
    left: found.left,
    credentials: found.servers.flatMap(({ replaced }) => replaced),
    findings: [...refusals, ...secrets],
    changes,
    notes,
  };
}
