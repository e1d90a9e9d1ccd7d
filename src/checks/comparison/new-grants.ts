import { canonical } from '../../files/documents/value.js';
import { someOf } from '../../lib/text/wording.js';
import type { Contract, Hook, Policy } from '../../model/policy.js';
import { sharedName } from '../../policy/includes/shared-source.js';
import type { Weakening } from './weakenings.js';
import { HARNESS } from '../../harnesses/registry.js';

/** Hooks that did not run before, and dropped ones that could have stopped a call. */
export function changedHooks(before: Policy, after: Policy): Weakening[] {
  const absentFrom = (policy: Policy, hooks: Hook[]): Hook[] => {
    const runs = new Set(policy.hooks.flatMap((hook) => runsOf(hook, after)));
    return hooks.filter((hook) => runsOf(hook, after).some((run) => !runs.has(run)));
  };

  const added = absentFrom(before, after.hooks).map((hook) => ({
    hook: hook.name,
    at: hook.origin,
    message:
      hook.kind === 'portable'
        ? `Agents now run \`${hook.command}\` at \`${hook.event}\`, without asking.`
        : `${HARNESS[hook.harness].name} now runs a new hook at ${someOf(Object.keys(hook.fragment))}, without asking.`,
    undo: 'remove the hook',
  }));

  const gates = before.hooks.filter(
    (hook) => hook.kind === 'portable' && hook.event === 'pre_tool_use',
  );
  const dropped = absentFrom(after, gates).map(({ name }) => ({
    hook: name,
    at: { file: after.file },
    message: `The hook \`${name}\` no longer sees every tool call, so agents may now make those that it stopped.`,
    undo: 'restore the hook',
  }));
  return [...added, ...dropped];
}

/** What a hook does in each harness, whatever it is called. */
function runsOf(hook: Hook, { harnesses }: Policy): string[] {
  if (hook.kind === 'native') return [canonical([hook.harness, hook.fragment])];
  return (hook.harnesses ?? harnesses).map((id) =>
    canonical([id, hook.event, hook.command, hook.directory ?? '.']),
  );
}

/** Contracts that let agents run more, or with more secrets. */
export function widenedContracts(before: Policy, after: Policy): Weakening[] {
  const terms = ({ commands, extraArgs, secrets, secretsFrom = '' }: Contract): string =>
    canonical([commands.map(canonical).sort(), extraArgs, secrets.toSorted(), secretsFrom]);
  const unchanged = new Set(before.contracts.map(terms));
  const former = new Map(before.contracts.map((contract) => [contract.name, contract]));

  return after.contracts.flatMap((contract): Weakening[] => {
    if (unchanged.has(terms(contract))) return [];
    const commands = newlyRunnable(former.get(contract.name), contract);
    if (commands.length === 0) return [];

    const { name, extraArgs, secrets, origin } = contract;
    const what = someOf(commands.map((words) => [...words, ...(extraArgs ? ['…'] : [])].join(' ')));
    const given = secrets.length > 0 ? ` with ${someOf(secrets)}` : '';
    const message = `Agents may now run ${what}${given}, through the contract \`${name}\`.`;
    return [
      { at: origin, message, undo: `${former.has(name) ? 'restore' : 'remove'} the contract` },
    ];
  });
}

function newlyRunnable(earlier: Contract | undefined, contract: Contract): string[][] {
  if (!earlier || (contract.extraArgs && !earlier.extraArgs)) return contract.commands;

  const secrets = new Set(earlier.secretsFrom === contract.secretsFrom ? earlier.secrets : []);
  if (contract.secrets.some((secret) => !secrets.has(secret))) return contract.commands;

  const commands = new Set(earlier.commands.map(canonical));
  return contract.commands.filter((words) => !commands.has(canonical(words)));
}

/** Shared policies whose publishers may now do more than tighten. */
export function widenedTrust(before: Policy, after: Policy): Weakening[] {
  const former = new Map(before.shared.map(({ folder, allow }) => [folder, allow]));

  return after.shared.flatMap((include): Weakening[] => {
    const added = include.allow.filter((grant) => !former.get(include.folder)?.includes(grant));
    if (added.length === 0) return [];
    const message = `The shared policy ${sharedName(include)} may now bring ${added.join(' and ')}.`;
    return [{ at: include.origin, message, undo: 'take that out of `allow`' }];
  });
}
