import { pairsOf, valueAt, type Value } from '../../files/documents/value.js';
import type { AuditContext, Flaw } from '../common/audit/model.js';
import { below, keyName, type ValueShape } from '../common/validation.js';

const AGENTS = '.codex/agents';

/** The permission profile that the project selects, then each one that it extends. */
export function selectedProfiles(config: Value | undefined): string[] {
  const names = new Set<string>();
  let name = valueAt(config, ['default_permissions']);
  while (typeof name === 'string' && !names.has(name)) {
    names.add(name);
    name = valueAt(config, ['permissions', name, 'extends']);
  }
  return [...names];
}

/** What Codex demands of the profiles as a whole. */
export const profileChoice: ValueShape = (config, at) => {
  const profiles = pairsOf(valueAt(config, ['permissions']));
  if (profiles.length > 0 && valueAt(config, ['default_permissions']) === undefined) {
    return [
      {
        at: below(at, 'permissions'),
        message:
          '`[permissions]` defines a profile, and no top-level `default_permissions` selects one.',
        repair: 'Set `default_permissions` above the first table, or remove the profile.',
      },
    ];
  }

  const chain = selectedProfiles(config);
  const [last, child] = [chain.at(-1), chain.at(-2)];
  const spot = below(at, ...(child ? ['permissions', child, 'extends'] : ['default_permissions']));
  if (child && last === ':danger-full-access') {
    const message = `${keyName(spot.path)} names a profile that cannot be extended.`;
    return [{ at: spot, message, repair: 'Extend `:workspace` or `:read-only`.' }];
  }
  if (!last || last.startsWith(':') || profiles.some(([name]) => name === last)) return [];
  const message = `${keyName(spot.path)} names a profile that is undefined for everyone whose own config lacks it.`;
  return [{ at: spot, message, repair: 'Define it under `[permissions]`, or correct the name.' }];
};

/** Limits in a profile that no session gets unless its user asks for it. */
export function unselectedProfiles(file: string, context: AuditContext): Flaw[] {
  const config = context.files.value(file);
  const selected = new Set(selectedProfiles(config));
  const deniesIn = (access: Value | undefined): boolean =>
    access === 'deny' || access === 'none' || pairsOf(access).some(([, inner]) => deniesIn(inner));
  const denies = (name: string): boolean =>
    deniesIn(valueAt(config, ['permissions', name, 'filesystem']));

  // Beside a selected profile that denies paths itself, the others are there to be switched to.
  const harmless = [...selected].some(denies);
  const ofAgents = agentProfiles(context);
  const unselected = pairsOf(valueAt(config, ['permissions']))
    .filter(
      ([name]) => selected.size > 0 && !selected.has(name) && !ofAgents.has(name) && denies(name),
    )
    .map(([name]) => ({
      at: { file, path: ['permissions', name] },
      message: `The profile \`${name}\` is not the one that \`default_permissions\` selects, so the paths that it denies stay open.`,
      repair: 'Select it, or have the selected profile extend it.',
      harmless,
    }));

  const ignored = {
    at: { file, path: ['profile'] },
    message:
      '`profile` is ignored in a project, so the limits of the one that it names do not apply.',
    repair: "Move that profile's settings to the top level.",
  };
  return limitsByProfile(config) ? [...unselected, ignored] : unselected;
}

/** A subagent's own file may select another profile. */
function agentProfiles(context: AuditContext): Set<Value | undefined> {
  const agents = context.names(AGENTS).map((name) => context.read(`${AGENTS}/${name}`, 'toml'));
  return new Set(agents.map((agent) => valueAt(agent, ['default_permissions'])));
}

function limitsByProfile(config: Value | undefined): boolean {
  const name = valueAt(config, ['profile']);
  const setting = (key: string): Value | undefined =>
    typeof name === 'string' ? valueAt(config, ['profiles', name, key]) : undefined;
  return ['sandbox_mode', 'approval_policy'].some((key) => setting(key) !== undefined);
}
