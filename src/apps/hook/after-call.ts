import { fstatSync, ftruncateSync, readFileSync, writeSync } from 'node:fs';
import { diskSite } from '../../guard/disk.js';
import { appendToLog } from '../../guard/log.js';
import { masked, withTexts, type Masked } from '../../guard/mask/results.js';
import { isPayload, optionalText } from '../../guard/payload.js';
import { RULES_FILE } from '../../guard/rules-file.js';
import { shownName } from '../../guard/wording.js';
import { callerOf, loadRulebook } from './hook.js';

const WITHHELD = `checkrein could not search this result for credentials, so it is withheld. The call did run. The user can restore ${RULES_FILE} with: checkrein sync`;

export interface MaskResult {
  /** The names of the credentials that were taken out. */
  hidden: string[];
  /** What the hook answers. Undefined when the result may stay as it is. */
  reply?: unknown;
}

/** Answers the payload of a call that has run, sent to the hook that is registered for `harness`. */
export function runMask(harness: string, payload: unknown, root: string): MaskResult {
  if (!isPayload(payload)) throw new Error('The result is withheld, as it is not a JSON object.');
  const { adapter, standsDown } = callerOf(harness, payload, root);
  const results = standsDown ? undefined : adapter.results;
  const call = results?.read(payload);
  if (!results || !call) return { hidden: [] };

  try {
    const site = diskSite(root, optionalText(payload, 'cwd'));
    const { result, hidden } = masked(call, loadRulebook(root), site);
    // With no input, it is an earlier result on its way to the model once more.
    if (call.input !== undefined) logHidden(root, adapter.id, hidden);
    return { hidden, reply: hidden.length > 0 ? results.replace(result, payload) : undefined };
  } catch {
    // The error's own message could quote the result.
    const withheld = withTexts(call.result, (text) => text && WITHHELD);
    return { hidden: [], reply: results.replace(withheld, payload) };
  }
}

/**
 * For a shell whose command has failed, and whose output goes to a file that the agent is about to
 * read. Masks that file in place. Throws where it cannot, so that the shell can take another way.
 */
export function maskOwnOutput(harness: string, root: string): Masked {
  if (!fstatSync(1).isFile()) throw new Error('The output is not a file.');
  const call = { result: readFileSync('/dev/fd/1', 'utf8'), input: process.env.OLDPWD };
  const outcome = masked(call, loadRulebook(root), diskSite(root, process.cwd()));
  if (outcome.hidden.length > 0) {
    ftruncateSync(1);
    writeSync(1, String(outcome.result), 0);
  }
  logHidden(root, harness, outcome.hidden);
  return outcome;
}

function logHidden(root: string, harness: string, names: string[]): void {
  if (names.length === 0) return;
  const call = names.map(shownName).join(', ');
  appendToLog(root, harness, [{ outcome: 'masked', rule: 'mask', call }]);
}
