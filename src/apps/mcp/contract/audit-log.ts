import { appendFileSync, existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AUDIT_FOLDER, type Binding } from '../../../model/contract.js';
import type { RefusalReason } from './request.js';
import type { Outcome } from './run.js';

/** `run` pairs a start with its end. A command's words are redacted before they get here. */
export type AuditEvent =
  | { event: 'refused'; tool: string; reason: RefusalReason; command?: string[] }
  | { event: 'started'; run: string; command: string[]; secrets: string[] }
  | {
      event: 'ended';
      run: string;
      outcome: Outcome;
      exitCode: number | null;
      milliseconds: number;
    };

export function auditFile({ terms }: Binding): string {
  return `${AUDIT_FOLDER}/${terms.name}.jsonl`;
}

/** Appends one line. Returns the error's code when it cannot. */
export function audit(binding: Binding, event: AuditEvent): string | undefined {
  const { terms, directory } = binding;
  const line = { version: 1, time: new Date().toISOString(), contract: terms.name, ...event };
  const ignoreFile = join(directory, AUDIT_FOLDER, '.gitignore');
  try {
    mkdirSync(join(directory, AUDIT_FOLDER), { recursive: true });
    if (!existsSync(ignoreFile)) writeFileSync(ignoreFile, '*\n');
    appendFileSync(join(directory, auditFile(binding)), `${JSON.stringify(line)}\n`, {
      mode: 0o600,
    });
    return undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code ?? 'unknown error';
  }
}
