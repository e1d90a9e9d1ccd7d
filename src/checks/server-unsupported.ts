import { lostServers } from './audit/lost-servers.js';
import type { Check } from './check.js';
import { gapDrafts } from './drafts/gaps.js';

export const serverUnsupported: Check = {
  severity: 'error',
  summary: 'A listed harness cannot express this server.',
  help: `The entry would be accepted and then fail to connect, or pass a placeholder on as the token. Codex, for one, has no SSE and cannot rename a variable.

Change the server as the finding says, give it a \`harnesses\` list that leaves this harness out, or record the gap with \`checkrein sync --accept-unenforced\`.

It is a warning for a server written by hand that never starts: one in a file or under a key that the harness does not read, or in a form that it skips.`,
  run: (project) => [...gapDrafts(project, 'server'), ...lostServers(project)],
};
