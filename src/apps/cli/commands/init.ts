import { realpathSync } from 'node:fs';
import { planInit, type Initialised } from '../../adopt/init.js';
import { workflowChange } from '../../adopt/workflow.js';
import { Failure } from '../../../lib/failure.js';
import type { HarnessId } from '../../../model/harness-ids.js';
import { POLICY_FILE, type SharedSource } from '../../../model/policy.js';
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
    harnesses: { value: 'LIST', help: 'The agents to cover, with commas, in place of those found' },
    include: { value: 'URL', help: 'Adopt the shared policy in this git repository instead' },
    ref: { value: 'REF', help: "The shared policy's tag, branch or commit" },
    path: { value: 'FILE', help: "The shared policy's file" },
    format: TEXT_OR_JSON,
  },
  examples: [
    'checkrein init',
    'checkrein init --include https://github.com/acme/policies.git --ref v1 \\',
    '  --path infra/tuff.toml --harnesses claude,codex',
  ],

  run(invocation, terminal) {
    const { directory, env } = terminal;
    const workspace = diskWorkspace(directory);
    const harnesses = chosenHarnesses(invocation);
    const source = sharedSource(invocation);
    const asJson = invocation.value('format') === 'json';

    if (workspace.kind(POLICY_FILE) !== undefined) {
      const error = `There is a ${POLICY_FILE} already, and \`init\` overwrites nothing.`;
      if (asJson) terminal.printJson({ version: 1, status: 'refused', error });
      else terminal.warn(error);
      return 1;
    }

    const result = withOrigins({ env }, (origins) =>
      planInit(workspace, { harnesses, shared: source && { source, origins } }),
    );
    writeChanges(directory, result.changes);
    const changes = [
      ...summarise(result.changes, workspace.prefix),
      ...writeWorkflow(directory, workspace.prefix),
    ];

    if (asJson) terminal.printJson(documentOf(result, changes));
    else terminal.print(initText(result, changes));
    return 0;
  },
};

/** GitHub looks for workflows at the repository's root, which may be above the project. */
function writeWorkflow(directory: string, prefix: string): Change[] {
  const root = findGitRoot(realpathSync(directory)) ?? directory;
  const change = workflowChange(diskWorkspace(root), prefix);
  if (!change) return [];
  writeChanges(root, [change]);
  return summarise([change], '');
}

function chosenHarnesses(invocation: Invocation): HarnessId[] | undefined {
  const names = invocation
    .value('harnesses')
    ?.split(/[\s,]+/)
    .filter(Boolean);
  const ids = names?.map(harnessNamed);
  return ids?.length ? [...new Set(ids)] : undefined;
}

function sharedSource(invocation: Invocation): SharedSource | undefined {
  const [git, ref, path] = ['include', 'ref', 'path'].map((option) => invocation.value(option));
  if (git && ref && path) return { git, ref, path };
  if (git ?? ref ?? path)
    throw new Failure('A shared policy needs all of `--include`, `--ref` and `--path`.');
  return undefined;
}

function documentOf({ from, found, refusals, secrets }: Initialised, changes: Change[]): object {
  return {
    version: 1,
    status: 'written',
    from,
    harnesses: found.harnesses,
    rules: found.rules.map(({ name }) => name),
    servers: found.servers.map(({ name }) => name),
    left: found.left,
    credentials: found.servers.flatMap(({ replaced }) => replaced),
    findings: [...refusals, ...secrets],
    changes,
  };
}
