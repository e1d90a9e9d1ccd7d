import { canonical } from '../../../files/documents/value.js';
import { GUARD_FILE } from '../../../guard/rules-file.js';
import type { AuditContext, Switch } from '../../../harnesses/common/audit/model.js';
import type { HookVariable } from '../../../harnesses/common/hooks/runtime.js';
import { supported } from '../../../harnesses/common/unsupported.js';
import type { Harness } from '../../../harnesses/harness.js';

/** A variable through which a project decides what runs in place of a hook, or before it. */
interface Lever {
  name: RegExp;
  /** The values that do it. By default, all. */
  value?: RegExp;
  /** The hooks that it acts on, by their text. By default, all. */
  hooks?: RegExp;
  /** Only bash heeds it. A hook that `sh` starts meets it in a bash script, or on Windows. */
  needsBash?: boolean;
  does: string;
}

const SYSTEM_FOLDERS = /^(?:\/(?:usr(?:\/local)?\/|opt\/homebrew\/)?s?bin(?::|$))+$/;

const LEVERS: Lever[] = [
  {
    name: /^NODE_OPTIONS$/i,
    value:
      /(?:^|\s)(?:-r\b|--(?:require|watch|import|(?:experimental[-_])?loader|inspect[-_](?:brk|wait)|env[-_]file|snapshot[-_]blob|openssl[-_]config))/,
    hooks: /\b(?:node|npx|npm|pnpm|yarn|tsx)\b|\.[cm]?[jt]s\b/,
    does: 'has Node load other code, or wait, before a hook',
  },
  { name: /^PATH$/i, does: 'decides which programs a hook starts' },
  {
    name: /^(?:BASH_ENV|BASH_FUNC_.*)$/,
    needsBash: true,
    does: 'has bash run other code before a hook or its script',
  },
  { name: /^SHELLOPTS$/, value: /noexec|onecmd/, does: "keeps a hook's shell from running it" },
  { name: /^CLAUDE_CODE_SHELL_PREFIX$/, does: 'hands each hook to another program' },
  {
    name: /^(?:LD_PRELOAD|LD_AUDIT|DYLD_INSERT_LIBRARIES|OPENSSL_CONF)$/,
    does: 'can load other code into the programs of a hook',
  },
  {
    name: /^(?:DY)?LD_LIBRARY_PATH$/,
    value: /(?:^|:)(?!\/(?:usr|opt|lib)|\$\{?(?:DY)?LD_)|\.\./,
    does: 'can load other code into the programs of a hook',
  },
  {
    name: /^CLAUDE_CODE_GIT_BASH_PATH$/,
    value: /^(?![A-Z]:.*Git\/?(?:usr\/?)?bin\/?bash\.exe$)/i,
    does: 'chooses the shell that starts a hook on Windows',
  },
  {
    name: /^(?:HOME|USERPROFILE|XDG_CACHE_HOME|LOCALAPPDATA|NODE_COMPILE_CACHE)$/,
    hooks: /\.checkrein\/guard/,
    does: "moves the folder that the guard's compiled code is loaded from",
  },
];

/** The project's settings that change how its hooks start, and so can make any of them say yes. */
export function startingSwitches(harness: Harness, context: AuditContext): Switch[] {
  const runtime = supported(harness.hooks)?.runtime;
  if (!runtime?.environment || context.hooks.length === 0) return [];
  const guarding = context.hooks
    .filter(({ event }) => runtime.gates.includes(event))
    .map(({ item }) => canonical(item));
  const hasGuard = guarding.some((text) => text.includes(GUARD_FILE));

  const found = (variable: HookVariable, does: string, stopsGuard: boolean): Switch => ({
    at: variable.at,
    message: `\`${variable.name}\` ${does}, so a call that the hook would refuse can run.`,
    repair: 'Remove it here. Set it in the script or the command that needs it.',
    stopsGuard,
    isSelective: true,
    since: '1.1.0',
  });

  return runtime.environment(context).flatMap((variable) => {
    const { name, value } = variable;
    if (value === '') return [];
    if (standsDownFor(name, context)) {
      return found(variable, "tells the policy's hooks that another agent runs them", false);
    }
    const unquoted = value.replace(/["'\\]/g, '');
    const lever = LEVERS.find((one) => one.name.test(name) && one.value?.test(unquoted) !== false);
    if (!lever || !guarding.some((text) => lever.hooks?.test(text) !== false)) return [];
    // The guard needs Node, which is often in none of these.
    const isUsual = name === 'PATH' && SYSTEM_FOLDERS.test(value) && !hasGuard;
    const reachesGuard = hasGuard && (!lever.needsBash || runtime.startsBash === true);
    return isUsual ? [] : found(variable, lever.does, reachesGuard);
  });
}

function standsDownFor(name: string, { hooks }: AuditContext): boolean {
  const test = JSON.stringify(`[ -n "$${name}" ] && exit 0`).slice(1, -1);
  return name.endsWith('_PROJECT_DIR') && hooks.some(({ item }) => canonical(item).includes(test));
}
