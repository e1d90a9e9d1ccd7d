import type { HarnessId } from '../../../model/harness-ids.js';
import type { Transport } from '../../../model/policy.js';

/** One entry in one harness's configuration. Nothing in it is a secret. */
export interface McpServerEntry {
  name: string;
  harness: HarnessId;
  scope: 'project' | 'user' | 'local' | 'plugin';
  /** At project scope, from the project's folder. Otherwise absolute. */
  file: string;
  /** The plugin that brings it. */
  plugin?: string;
  enabled: boolean;
  /** Null when the harness would find neither a command nor an address in the entry. */
  transport: Transport | null;
  /** The program's base name. */
  command?: string;
  /** With `[redacted]` in the place of each that may carry a credential. */
  args?: string[];
  /** With no login, query or fragment. */
  url?: string;
  /** Names only. */
  env: string[];
  headers: string[];
}

export interface UnreadableFile {
  file: string;
  /** A sentence, which never quotes the file. */
  reason: string;
}

export interface ListOptions {
  /** The project's folder. The default is the working directory. */
  cwd?: string;
  /** Also list user, local and plugin scope. */
  user?: boolean;
  /** These three say where a user's files are. Each defaults to that of this process. */
  home?: string;
  env?: Record<string, string | undefined>;
  platform?: string;
  /** Told of each file whose servers are left out. */
  onUnreadable?: (file: UnreadableFile) => void;
}
