import { hiderOf, MARKER } from '../../files/secrets/hider.js';
import { resolvePath } from '../../lib/portable-path.js';
import type { Site } from '../../model/meaning/actions.js';
import { isDevice } from '../../model/meaning/places.js';
import { deedsOf } from '../judge.js';
import type { Answer, Call, Rulebook } from '../model.js';
import { MASK_ROW } from '../../model/protections.js';
import { textsIn } from './results.js';
import { credentialsFor } from './sources.js';
import type { Payload } from '../adapter.js';

/** Documentation may well quote a marker. */
const PROSE = /\.(?:mdx?|rst|adoc)$/i;

const WRITING_TOOL = /write|edit|create|replace|patch|update|insert/i;

/**
 * An agent that has read `token = [hidden: API_TOKEN]` may write the file back so, and the real value
 * would be lost.
 */
export function markerRefusal(
  calls: Call[],
  payload: Payload,
  rulebook: Rulebook,
  site: Site,
): Answer | undefined {
  if (!rulebook.mask) return undefined;
  const written = JSON.stringify(payload);
  if (!written.includes('[hidden: ')) return undefined;
  const targets = deedsOf(calls, site).flatMap(({ action }) => {
    if (action.kind === 'mcp') return WRITING_TOOL.test(action.tool) ? filesIn(payload, site) : [];
    return action.kind === 'edit' && !isDevice(action.path) ? [action.path] : [];
  });
  if (targets.length === 0) return undefined;

  const credentials = credentialsFor(rulebook, rulebook.mask, site, targets);
  const takesItsPlace = (name: string): boolean => {
    const named = credentials.filter((credential) => credential.name === name);
    return (
      named.length > 0 &&
      targets.some((path) => {
        const text = site.files.text?.(path) ?? '';
        const holdsValue = hiderOf(named).hide(text) !== text;
        return holdsValue || !(PROSE.test(path) || text.includes(`[hidden: ${name}]`));
      })
    );
  };
  const names = new Set(Array.from(written.matchAll(MARKER), ([, name = '']) => name));
  const name = [...names].find(takesItsPlace);
  if (name === undefined) return undefined;
  return {
    decision: 'deny',
    rule: MASK_ROW,
    message: `This call would write \`[hidden: ${name}]\`, which is only what checkrein shows you in place of a credential. Nothing ran. Edit around that value and leave it as it is, or ask the user to make this change.`,
  };
}

/** An MCP tool may have any name for the argument that says where it writes. */
function filesIn(payload: Payload, { cwd, files }: Site): string[] {
  // Some agents send the arguments as a text of JSON.
  const texts = textsIn(payload.tool_input ?? payload.toolArgs ?? payload.args).flatMap((text) =>
    text.startsWith('{') ? text.split('"') : text,
  );
  return texts
    .filter((text) => text.length < 1000)
    .map((text) => resolvePath(cwd, text))
    .filter((path) => files.kind(path) === 'file');
}
