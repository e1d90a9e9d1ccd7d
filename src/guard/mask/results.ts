import { hiderOf } from '../../files/secrets/hider.js';
import type { Site } from '../../model/meaning/actions.js';
import type { FinishedCall } from '../adapter.js';
import type { Rulebook } from '../model.js';
import { isPayload } from '../payload.js';
import { credentialsFor } from './sources.js';

export interface Masked {
  /** In the shape of the call's own result. */
  result: unknown;
  /** The names of the credentials that it held. */
  hidden: string[];
}

/** These tell an agent what shape a result has. Changed, they would void the replacement. */
const SHAPE_KEYS = new Set(['type', 'mode', 'status', 'resultType', 'mimeType']);

/** A search puts the file before each match, and so points at files that the call did not name. */
const MATCHED_FILE = /^(?:File: )?([^\s:]{1,300})(?::|$)/gm;
const SEARCHED_LENGTH = 32 * 1024;

export function masked({ result, input }: FinishedCall, rulebook: Rulebook, site: Site): Masked {
  if (!rulebook.mask) return { result, hidden: [] };

  const pointers = [...pointersIn(input), ...textsIn(result).flatMap(matchedFiles)];
  const hider = hiderOf(credentialsFor(rulebook, rulebook.mask, site, pointers));
  const safe = withTexts(result, (text) => hider.hide(text));
  return { result: safe, hidden: [...hider.hidden] };
}

/** The words of a tool's arguments, any of which may be a path. */
function pointersIn(input: unknown): string[] {
  const words = (text: string): string[] =>
    text.slice(0, SEARCHED_LENGTH).match(/"[^"\n]+"|'[^'\n]+'|[^\s"'`=;&|<>(),]+/g) ?? [];
  return textsIn(input)
    .flatMap((text) => [text, ...words(text).map((word) => word.replace(/^["']|["']$/g, ''))])
    .flatMap((word) => [word, ...(/[\s"']/.test(word) ? words(word) : [])])
    .filter((word) => word.length < 1000 && !word.startsWith('-'));
}

function matchedFiles(text: string): string[] {
  const starts = Array.from(text.slice(0, SEARCHED_LENGTH).matchAll(MATCHED_FILE));
  return starts.map(([, path = '']) => path).filter((path) => /[./]/.test(path));
}

/** The same data, with each text that the model could be shown changed. */
export function withTexts(value: unknown, change: (text: string) => string): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => withTexts(item, change));
  if (!isPayload(value)) return value;

  const isShape = (key: string, item: unknown): boolean =>
    SHAPE_KEYS.has(key) && typeof item === 'string' && /^[a-z_/-]{1,30}$/.test(item);
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      isShape(key, item) ? item : withTexts(item, change),
    ]),
  );
}

export function textsIn(value: unknown): string[] {
  const texts: string[] = [];
  withTexts(value, (text) => {
    texts.push(text);
    return text;
  });
  return texts;
}
