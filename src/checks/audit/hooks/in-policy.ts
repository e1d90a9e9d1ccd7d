import { supported } from '../../../harnesses/common/unsupported.js';
import { below } from '../../../harnesses/common/validation.js';
import type { Harness } from '../../../harnesses/harness.js';
import { listed } from '../../../lib/text/plural.js';
import type { PortableHook } from '../../../model/policy.js';
import { isForHarness } from '../../../model/rule.js';
import { scriptsOf } from '../../../plan/compile/hook-scripts.js';
import type { Project } from '../../../plan/project/model.js';
import type { Draft } from '../../check.js';
import { brokenScripts, unheardRefusal, unsetVariable, type HookCommand } from './command.js';
import { tooLong } from './handler.js';

/** The policy's portable hooks that do nothing. Each is one finding, however many agents run it. */
export function idlePolicyHooks(project: Project): Draft[] {
  return project.policy.hooks.flatMap((hook) =>
    hook.kind === 'portable'
      ? draftsFor(project, hook).map((draft) => ({ ...draft, hook: hook.name }))
      : [],
  );
}

function draftsFor(project: Project, portable: PortableHook): Draft[] {
  const { name, event, command, origin, timeout = 0 } = portable;
  const runners = project.setups
    .filter(({ active, harness }) => active && isForHarness(portable, harness.id))
    .map(({ harness }) => harness)
    .filter(({ hooks }) => supported(hooks)?.events[event]);
  const refuses = (status: number): boolean =>
    runners.every(({ hooks }) => supported(hooks)?.runtime?.refuses(status, {}) ?? status === 2);
  const hook: HookCommand = {
    subject: `The hook \`${name}\``,
    text: command,
    scripts: scriptsOf(portable),
    at: origin,
    refuses: event === 'pre_tool_use' ? refuses : undefined,
  };

  const isPlain = hook.scripts.every(({ from }) => from === 'start');
  const broken = brokenScripts(project, hook).map(({ kind, at, message, repair }): Draft => {
    const isOfTheFirstRelease = isPlain && (kind === 'run bit' || kind === 'line ends');
    return { at, message, repair, since: isOfTheFirstRelease ? undefined : '1.1.0' };
  });
  const others = [
    ...unsetIn(project, hook, runners),
    ...unheardRefusal(project, hook),
    ...tooLong('timeout', timeout, below(origin, 'timeout')),
  ];
  return [...broken, ...others.map((draft): Draft => ({ ...draft, since: '1.1.0' }))];
}

/** A portable hook starts at the project's root, so it needs no variable for that. */
function unsetIn(project: Project, hook: HookCommand, runners: Harness[]): Draft[] {
  const lacking = runners.flatMap((harness) => {
    const variables = supported(harness.hooks)?.runtime?.variables ?? [];
    const flaw = unsetVariable(project, hook, (name) => variables.includes(name), '.');
    return flaw ? { flaw, name: harness.name } : [];
  });
  const [first] = lacking;
  if (!first) return [];
  const where = `never set in ${listed(lacking.map(({ name }) => name))}`;
  return [{ ...first.flaw, message: first.flaw.message.replace(/never set(?=[,.] )/, where) }];
}
