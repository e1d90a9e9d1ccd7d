import type { HarnessId } from '../../model/harness-ids.js';
import { includeList, withRules, withServers } from '../../policy/edit.js';
import type { StatedInclude } from '../../policy/source-form.js';
import { encodeText } from '../../files/workspace/text.js';
import type { FileChange } from '../../files/workspace/tree.js';
import { POLICY_FILE } from '../../model/policy.js';
import { RECOMMENDED } from '../../model/preset.js';
import type { Found } from './model.js';
import { isUnsupported } from '../../harnesses/common/unsupported.js';
import { HARNESS } from '../../harnesses/registry.js';

const OPENING = '# One policy for every coding agent. After an edit, run `checkrein sync`.';

const GUARD =
  "# An agent's own rules match a command only as it is typed. The guard, a hook that needs Node,\n" +
  '# also stops other ways to write it, and covers the agents that have no such rules.';

const EXAMPLE_RULE = `# A rule is "deny" or "ask", with one of command, read, edit, mcp, fetch and tool:
# [[policy.rules]]
# effect = "deny"
# edit = ["migrations/"]
`;

const PRESETS = `# Ready-made rules, which \`checkrein presets\` lists. Leave one out with \`skip\`.
presets = ["${RECOMMENDED}"]
`;

const MASK = `# Hides the credentials of files that a rule protects, such as .env, in all that a tool prints.
mask = true
`;

const EXAMPLE_SERVER = `# [servers.docs]
# url = "https://mcp.example.com/mcp"
# headers = { Authorization = "Bearer \${DOCS_TOKEN}" }
`;

const quoted = (text: string): string => JSON.stringify(text);

function settings(harnesses: HarnessId[], hasGuard: boolean): string {
  return `${OPENING}\nharnesses = [${harnesses.map(quoted).join(', ')}]\n\n${GUARD}\n${hasGuard ? '' : '# '}guard = true\n`;
}

function canMask(id: HarnessId): boolean {
  const { guard } = HARNESS[id];
  return !isUnsupported(guard) && !isUnsupported(guard.mask);
}

export function adoptedPolicy({ harnesses, rules, servers }: Found): string {
  return [
    settings(harnesses, true),
    PRESETS,
    harnesses.some(canMask) && MASK,
    rules.length > 0
      ? `# Every rule that some agent had. Each agent now gets those with no \`harnesses\`.\n${withRules('', rules)}`
      : EXAMPLE_RULE,
    servers.length > 0 &&
      `# Each server is for the agents that had it. Without \`harnesses\`, all get it.\n${withServers('', servers)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

export function starterPolicy(harnesses: HarnessId[]): string {
  return `${adoptedPolicy({ harnesses, rules: [], servers: [], left: [] })}\n${EXAMPLE_SERVER}`;
}

export interface Including {
  harnesses: HarnessId[];
  includes: StatedInclude[];
  guard: boolean;
}

export function includingPolicy({ harnesses, includes, guard }: Including): string {
  return `${settings(harnesses, guard)}\n# \`checkrein update\` fetches a newer version.\n${includeList(includes)}`;
}

export function newPolicy(text: string): FileChange {
  return { file: POLICY_FILE, content: encodeText(text), executable: false };
}
