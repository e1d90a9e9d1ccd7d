import { NOWHERE } from '../model/meaning/actions.js';
import { ruleFinder } from '../model/meaning/matcher.js';
import { contractServerName } from '../model/contract.js';
import type { Contract, Policy } from '../model/policy.js';
import { isForHarness } from '../model/rule.js';
import type { Check, Draft } from './check.js';

export const secretsReadable: Check = {
  severity: 'warning',
  summary: "No rule keeps agents from a contract's `secrets_from` file.",
  help: `A contract runs commands with secrets that the agent never sees. That is of no use while the agent can open the file that holds them.

Add a \`deny\` rule whose \`read\` covers the file. An \`ask\` rule is not enough: one approval puts every secret into the conversation. \
The rule's coverage says how well each agent holds it.`,

  run({ policy, workspace }) {
    if (policy.contracts.length === 0) return [];
    const isDenied = readDenial(policy);

    return policy.contracts.flatMap((contract) => {
      const { secretsFrom } = contract;
      if (secretsFrom === undefined) return [];
      const names = [secretsFrom, workspace.realPath(secretsFrom) ?? secretsFrom];
      const readable = names.find((file) => !isDenied(file));
      return readable === undefined ? [] : [draftFor(contract, readable)];
    });
  },
};

function readDenial({ rules, harnesses }: Policy): (file: string) => boolean {
  const matching = ruleFinder(
    rules.filter(({ effect }) => effect === 'deny'),
    NOWHERE,
  );
  return (file) => {
    const denials = matching({ kind: 'read', path: `${NOWHERE.root}/${file}`, reach: 'itself' });
    return harnesses.every((harness) => denials.some((rule) => isForHarness(rule, harness)));
  };
}

function draftFor({ name, origin }: Contract, file: string): Draft {
  return {
    at: { ...origin, path: [...(origin.path ?? []), 'secrets_from'] },
    server: contractServerName(name),
    message: `No rule denies reading \`${file}\`, which holds the secrets of the contract \`${name}\`.`,
    repair: `Add a \`[[policy.rules]]\` with \`effect = "deny"\` and \`read = [${JSON.stringify(file)}]\`.`,
  };
}
