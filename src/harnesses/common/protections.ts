import type { LockdownSetting } from '../../model/protections.js';
import type { HarnessFiles } from '../config-file.js';
import type { Entry } from '../entry.js';
import type { Registration } from './guard.js';
import type { CompiledRule } from './rules/dialect.js';
import { unsupported, type Unsupported } from './unsupported.js';

/** How the guard is put behind a harness's tools, to take credentials out of their results. */
export interface MaskWiring {
  /** The file that registers it. */
  file: string;
  register(registration: Registration): Entry[];
  /** What gets past it in this harness, besides what does in all. */
  caveats: string[];
}

/** Part of commands that users have trusted, so a change would void that trust. */
export const WITHHELD =
  'checkrein: the result is withheld, as it could not be searched for credentials. The call did run. Tell the user to run: checkrein doctor';

/** For a harness in which exit code 2 withholds the result. */
export const WITHHOLD = { refusal: WITHHELD };

export interface LockdownContext {
  files: HarnessFiles;
  /** The names of the servers that the policy gives this harness. */
  servers: string[];
}

/** The harness's own form of each setting of `[lockdown]`. The guard may still close a gap. */
export type LockdownDialect = Record<
  LockdownSetting,
  ((context: LockdownContext) => CompiledRule | Unsupported) | Unsupported
>;

export const NO_LOCKDOWN: LockdownDialect = {
  sandbox: unsupported(
    'No project file can switch on a sandbox that keeps programs from the files which rules protect.',
  ),
  no_bypass: unsupported('No project file can keep a session from switching prompts off.'),
  only_declared_servers: unsupported("No project file can shut out a user's own servers."),
};

export const BY_NAME_ONLY = 'It goes by name, so another server of a declared name gets past it.';
