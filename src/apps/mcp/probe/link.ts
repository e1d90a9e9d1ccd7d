import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import type { Status } from './model.js';

export interface Diagnosis {
  status: Status;
  detail: string;
}

/** A way to one server, and what it saw of a failure that the SDK's errors do not tell. */
export interface Link {
  transport: Transport;
  /** Leaves no process, connection or session behind. */
  close(): Promise<void>;
  diagnosis(): Diagnosis | undefined;
  /** Something amiss that need not stop the server from working. */
  remark?(): string | undefined;
  /** What the server printed, redacted. Call it once, after `close`. */
  output?(): string;
}
