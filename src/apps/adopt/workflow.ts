import { requirementLine } from '../../checks/shared-policies/requirement.js';
import type { SharedSource } from '../../model/policy.js';
import { encodeText } from '../../files/workspace/text.js';
import type { FileChange } from '../../files/workspace/tree.js';
import type { Workspace } from '../../files/workspace/workspace.js';

const FOLDER = '.github/workflows';
export const WORKFLOW_FILE = `${FOLDER}/checkrein.yml`;

/** A test holds it equal to examples/workflows/check.yml, which the workflow linters see. */
const WORKFLOW = `name: checkrein

on:
  pull_request:
  merge_group:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  check:
    name: checkrein
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: OWNER/checkrein@v1 # zizmor: ignore[unpinned-uses]
`;

/** The workflow for the project at `prefix`, unless the repository has one that runs checkrein. */
export function workflowChange(
  repository: Workspace,
  prefix: string,
  required?: SharedSource,
): FileChange | undefined {
  const runsCheckrein = (name: string): boolean => {
    const read = repository.text(`${FOLDER}/${name}`);
    return read.status === 'read' && /^[ \t-]*uses:.*\/checkrein[@/]/m.test(read.content);
  };
  const file = repository.realPath(WORKFLOW_FILE);
  const read = repository.bytes(WORKFLOW_FILE);
  const isFree = read.status === 'absent' && read.blockedBy === undefined;
  if (file === undefined || !isFree || repository.names(FOLDER).some(runsCheckrein))
    return undefined;

  const inputs = Object.entries({
    path: prefix.slice(0, -1),
    require: required && requirementLine(required),
  })
    .filter(([, value]) => value)
    .map(([name, value]) => `          ${name}: ${JSON.stringify(value)}\n`);
  const input = inputs.length > 0 ? `        with:\n${inputs.join('')}` : '';
  return { file, content: encodeText(WORKFLOW + input), executable: false };
}
