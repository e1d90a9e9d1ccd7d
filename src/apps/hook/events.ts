// What the log is told of an answer.
import type { LogEvent } from '../../guard/log.js';
import type { Answer } from '../../guard/model.js';
import { isPayload, optionalText } from '../../guard/payload.js';
import { shownName } from '../../guard/wording.js';

const TOOL_KEYS = 'tool_name toolName tool';
const MAX_FIELDS = 12;

/** Agents' own tools that take a `command` or a path, and neither run nor show anything. */
const HARMLESS =
  /^(?:skill|slashcommand|memory|lsp|list_code_usages|vscode_\w+|copilot_getNotebookSummary)$/i;

export function eventsOf(answer: Answer, payload: unknown): LogEvent[] {
  const { decision, rule, observed = [], parts = {} } = answer;
  const about = (name: string): string => parts[name] ?? toolOf(payload);
  const trials = observed.map((name): LogEvent => ({
    outcome: 'observed',
    rule: name,
    call: about(name),
  }));
  if (decision === 'pass' && rule === undefined) return trials;
  // A pass that names a rule has left the prompt to the agent's own form of it.
  const outcome = decision === 'deny' ? 'denied' : 'asked';
  return [{ outcome, rule, call: rule === undefined ? toolOf(payload) : about(rule) }, ...trials];
}

/** Only the names of its fields are kept. */
export function unknownPayload(payload: unknown): LogEvent {
  const input = inputOf(payload);
  const call = !isPayload(payload)
    ? 'a payload that is not a JSON object'
    : optionalText(payload, TOOL_KEYS)
      ? `${toolOf(payload)} with ${fieldsOf(input)}`
      : `a payload with ${fieldsOf(payload)}`;
  return { outcome: 'denied', call, unknown: true };
}

/** For a payload that came to no call. Most such tools keep a list or ask a question. */
export function unknownTool(payload: unknown): LogEvent[] {
  const acts = optionalText(inputOf(payload), 'command cmd script file_path filePath');
  if (!acts || HARMLESS.test(optionalText(payload, TOOL_KEYS) ?? '')) return [];
  return [{ ...unknownPayload(payload), outcome: 'unjudged' }];
}

function toolOf(payload: unknown): string {
  const tool = optionalText(payload, TOOL_KEYS);
  return tool ? `the tool ${shownName(tool)}` : 'a call';
}

function inputOf(payload: unknown): unknown {
  return isPayload(payload) ? (payload.tool_input ?? payload.toolArgs ?? payload.args) : undefined;
}

function fieldsOf(value: unknown): string {
  const names = isPayload(value) ? Object.keys(value).slice(0, MAX_FIELDS) : [];
  return names.length > 0 ? `the fields ${names.map(shownName).join(', ')}` : 'no fields';
}
