import { randomUUID } from 'node:crypto';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { redact } from '../child/redactor.js';
import { secretPatterns } from '../../../files/secrets/spellings.js';
import { audit, auditFile } from './audit-log.js';
import type { Binding } from '../../../model/contract.js';
import {
  isWordList,
  permittedCommand,
  strayArgumentRefusal,
  type Arguments,
  type Refusal,
} from './request.js';
import { runCommand, type Run } from './run.js';
import { loadSecrets, missingSecretsAdvice, type Secrets } from './secrets.js';
import { PLAN_TOOL, RUN_TOOL, STATUS_TOOL } from './tools.js';
import { listed } from '../../../lib/text/plural.js';

const MOST_WORDS_SHOWN = 100;
const LONGEST_WORD_SHOWN = 500;

/** One server's life. The counts start with it. */
export interface Session extends Binding {
  runs: number;
  refusals: number;
}

export interface Call {
  tool: string;
  given: Arguments;
  cancel: AbortSignal;
}

export async function answer(session: Session, call: Call): Promise<CallToolResult> {
  const secrets = loadSecrets(session);
  const refuse = (refusal: Refusal): CallToolResult => refused(session, call, secrets, refusal);

  if (call.tool === STATUS_TOOL) {
    const stray = strayArgumentRefusal(call.given, []);
    return stray ? refuse(stray) : jsonReply(status(session, secrets));
  }
  if (call.tool !== PLAN_TOOL && call.tool !== RUN_TOOL) {
    const advice = `The only tools are ${PLAN_TOOL}, ${RUN_TOOL} and ${STATUS_TOOL}.`;
    return refuse({ reason: 'unknown-tool', advice });
  }

  const command = permittedCommand(session.terms, call.given);
  if ('reason' in command) return refuse(command);
  if (call.tool === PLAN_TOOL) return jsonReply(plan(session, command, secrets));
  if (secrets.missing.length === 0) return run(session, command, secrets, call.cancel);

  const lack = `The command needs ${listed(secrets.missing)}, which ${secrets.missing.length > 1 ? 'are' : 'is'} not set.`;
  const advice = `${lack} ${missingSecretsAdvice(session, secrets)} Do not ask for the value.`;
  return refuse({ reason: 'missing-secret', advice });
}

function status(session: Session, { values, missing }: Secrets): object {
  const { terms, directory, runs, refusals } = session;
  return {
    contract: terms.name,
    directory,
    commands: terms.commands.length,
    secrets: { declared: terms.secrets.length, available: values.size, missing: missing.length },
    runs,
    refusals,
    auditLog: auditFile(session),
  };
}

function plan(session: Session, command: string[], secrets: Secrets): object {
  const { terms, directory } = session;
  const ready = secrets.missing.length === 0;
  return {
    contract: terms.name,
    command: shown(command, secrets),
    directory,
    secrets: terms.secrets,
    missingSecrets: secrets.missing,
    timeoutSeconds: terms.timeout,
    wouldRun: ready,
    ...(!ready && { advice: missingSecretsAdvice(session, secrets) }),
  };
}

async function run(
  session: Session,
  command: string[],
  secrets: Secrets,
  cancel: AbortSignal,
): Promise<CallToolResult> {
  const id = randomUUID();
  const fault = audit(session, {
    event: 'started',
    run: id,
    command: shown(command, secrets),
    secrets: session.terms.secrets,
  });
  if (fault) {
    const cause = `The audit log ${auditFile(session)} cannot be written (${fault})`;
    return textReply(`${cause}, so nothing ran. Ask the user to make it writable.`, true);
  }

  session.runs++;
  const start = performance.now();
  const result = await runCommand(session, command, secrets, cancel);
  const { outcome, exitCode } = result;
  const milliseconds = Math.round(performance.now() - start);
  audit(session, { event: 'ended', run: id, outcome, exitCode, milliseconds });
  return textReply(describeRun(result), outcome !== 'succeeded');
}

function describeRun({ summary, stdout, stderr }: Run): string {
  const streams = Object.entries({ stdout, stderr })
    .filter(([, text]) => text !== '')
    .map(([name, text]) => `${name}:\n${text}`);
  return [`The command ${summary}.`, ...streams].join('\n\n');
}

function refused(
  session: Session,
  { tool, given }: Call,
  secrets: Secrets,
  { reason, advice }: Refusal,
): CallToolResult {
  session.refusals++;
  const words = isWordList(given.command) ? given.command : [];
  const [name = '', ...command] = shown([tool, ...words], secrets);
  audit(session, { event: 'refused', tool: name, reason, command });
  return textReply(`Refused. ${advice}`, true);
}

/** A request's words, fit to be repeated. They are cut only after they are redacted. */
function shown(words: string[], { sensitive }: Secrets): string[] {
  const patterns = secretPatterns(sensitive);
  return words
    .slice(0, MOST_WORDS_SHOWN)
    .map((word) => redact(word, patterns).slice(0, LONGEST_WORD_SHOWN));
}

function jsonReply(value: object): CallToolResult {
  return textReply(JSON.stringify(value, null, 2), false);
}

function textReply(text: string, isError: boolean): CallToolResult {
  return { content: [{ type: 'text', text }], isError };
}
