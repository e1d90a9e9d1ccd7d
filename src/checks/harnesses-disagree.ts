import { holdings, type Holding } from './audit/holdings.js';
import { ruleDifferences } from './audit/rule-differences.js';
import { serverDifferences } from './audit/server-differences.js';
import { isRejected } from '../harnesses/config-file.js';
import type { Check } from './check.js';

export const harnessesDisagree: Check = {
  severity: 'warning',
  summary:
    'With no policy: one agent has a deny rule or server that another lacks, or has in another form.',
  help: `Each agent has its own files, and copies kept by hand drift apart. A rule then holds only for the people who \
happen to use one agent.

Rules are compared by what they stop, and only with the agents that could express them. Servers are compared by command, \
arguments and URL.

\`checkrein init\` writes one policy from all the files. It can also record that a server is for some agents only.`,

  run(project) {
    if (project.mode !== 'audit') return [];
    const compared = holdings(project).filter(isReadable);
    if (compared.length < 2) return [];
    return [...ruleDifferences(project, compared), ...serverDifferences(project, compared)];
  },
};

/** What a broken file lacks is not worth listing until it has been mended. */
function isReadable({ files }: Holding): boolean {
  return files.all.every((file) => file.spec.personal || file.shadowed || !isRejected(file));
}
