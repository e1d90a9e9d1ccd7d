import { withPlainPunctuation } from '../model/meaning/matcher.js';
import { lockdownRow, type LockdownSetting } from '../model/protections.js';
import type { HookRequest } from './adapter.js';
import type { Answer, Rulebook } from './model.js';

type Objection = (request: HookRequest, rulebook: Rulebook) => string | false;

const OBJECTIONS: Record<LockdownSetting, Objection> = {
  // No hook can tell whether a sandbox is on.
  sandbox: () => false,

  no_bypass: ({ skipsPrompts = false }) =>
    skipsPrompts &&
    'allows no session with prompts switched off. Ask the user to start the agent again with approvals on.',

  only_declared_servers({ calls }, { servers }) {
    const declared = new Set(servers.map(withPlainPunctuation));
    // One joined name can be read in several ways, and it is enough that one of them is declared.
    const readings = calls.filter((call) => call.kind === 'mcp');
    const isForeign = !readings.some(({ server }) => declared.has(withPlainPunctuation(server)));
    return (
      readings.length > 0 &&
      isForeign &&
      'allows only the MCP servers that it declares. The user can add this one with `checkrein mcp add`.'
    );
  },
};

/** The refusal of a call that a setting of `[lockdown]` rules out. */
export function lockdownRefusal(request: HookRequest, rulebook: Rulebook): Answer | undefined {
  for (const setting of rulebook.lockdown ?? []) {
    const objection = OBJECTIONS[setting](request, rulebook);
    if (!objection) continue;
    const rule = lockdownRow(setting);
    const message = `Nothing ran: with \`${rule}\`, this project's checkrein policy ${objection}`;
    return { decision: 'deny', rule, message };
  }
  return undefined;
}
