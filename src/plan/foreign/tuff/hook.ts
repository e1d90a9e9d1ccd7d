import { valueAt } from '../../../files/documents/value.js';
import { valueIn } from '../../../files/workspace/document.js';
import type { Workspace } from '../../../files/workspace/workspace.js';
import { commandsIn } from '../../../harnesses/common/hooks/identity.js';
import { enforcedBy } from '../../../harnesses/common/rules/support.js';
import type { HarnessId } from '../../../model/harness-ids.js';
import type { Support } from '../../../model/level.js';
import type { Rule } from '../../../model/rule.js';

export const CODEX_HOOKS = '.codex/hooks.json';

/** Where Tuff enforces by a hook of its own, and which kinds of rule. */
const RUNTIME_HOOKS: Partial<Record<HarnessId, { file: string; kinds: string[] }>> = {
  codex: { file: CODEX_HOOKS, kinds: ['deny read', 'deny edit'] },
  cursor: {
    file: '.cursor/hooks.json',
    kinds: ['deny command', 'ask command', 'deny read', 'deny mcp', 'ask mcp'],
  },
};

/** What Tuff's hook does for a rule of one of its policies, if it is registered and covers it. */
export function hookSupport(
  workspace: Workspace,
  harness: HarnessId,
  policyId: string,
): (rule: Rule) => Support | undefined {
  const hook = RUNTIME_HOOKS[harness];
  const evaluatesPolicy = (command: string): boolean => {
    const words = command.split(/[\s='"]+/);
    return (
      /\btuff\S* policy evaluate\b/.test(command) &&
      words[words.indexOf('--policy') + 1] === policyId
    );
  };
  if (!hook || !registeredCommands(workspace, hook.file).some(evaluatesPolicy))
    return () => undefined;

  const support = enforcedBy(
    `Tuff's hook in ${hook.file}`,
    'It needs `tuff` on every machine, and checkrein has not run it.',
  );
  return ({ effect, subject }) =>
    hook.kinds.includes(`${effect} ${subject.kind}`) ? support : undefined;
}

/** Every command under `hooks`, however the harness nests them. */
export function registeredCommands(workspace: Workspace, file: string): string[] {
  return commandsIn(valueAt(valueIn(workspace, file, 'json'), ['hooks']));
}
