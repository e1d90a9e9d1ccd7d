import type { Policy } from '../../model/policy.js';
import { lockdownRow, MASK_ROW, type LockdownSetting } from '../../model/protections.js';
import type { Weakening } from './weakenings.js';

const WITHOUT: Record<LockdownSetting, string> = {
  sandbox: 'the programs that agents run may now open the files that rules protect',
  no_bypass: 'a session may now switch prompts off',
  only_declared_servers: 'agents may now use any MCP server',
};

/** Masking and lockdown that `before` had, and `after` lacks. */
export function lostProtections({ protections: before }: Policy, policy: Policy): Weakening[] {
  const { protections: after, file } = policy;
  const lifted = [...before.lockdown.keys()]
    .filter((setting) => !after.lockdown.has(setting))
    .map((setting) => ({
      rule: lockdownRow(setting),
      at: { file, path: ['lockdown', setting] },
      message: `\`${lockdownRow(setting)}\` was switched off, so ${WITHOUT[setting]}.`,
      undo: `set \`${setting} = true\` again`,
    }));
  if (!before.mask) return lifted;

  if (!after.mask) {
    const message =
      'Masking was switched off, so a credential that a tool prints now reaches the model.';
    const at = { file, path: ['mask'] };
    return [{ rule: MASK_ROW, at, message, undo: 'set `mask = true` again' }, ...lifted];
  }
  const shown = [...after.maskExcept]
    .filter(([name]) => !before.maskExcept.has(name))
    .map(([name, at]) => ({
      rule: MASK_ROW,
      at,
      message: `\`${name}\` was added to \`mask_except\`, so its value now reaches the model.`,
      undo: 'take it off the list',
    }));
  return [...shown, ...lifted];
}
