import { distance } from 'fastest-levenshtein';

/** What other tools, and first guesses, call things that checkrein names differently. */
const SYNONYMS = new Map([
  ['agents', 'harnesses'],
  ['targets', 'harnesses'],
  ['mcpservers', 'servers'],
  ['mcp_servers', 'servers'],
  ['environment', 'env'],
  ['http_headers', 'headers'],
  ['httpurl', 'url'],
  ['streamable-http', 'http'],
  ['write', 'edit'],
  ['bash', 'command'],
  ['shell', 'command'],
  ['name', 'id'],
  ['justification', 'reason'],
  ['expires', 'until'],
  ['block', 'deny'],
  ['forbidden', 'deny'],
  ['prompt', 'ask'],
]);

/** The known name that a misspelt one most likely stands for. */
export function nearestName(name: string, known: readonly string[]): string | undefined {
  const wanted = name.toLowerCase().slice(0, 100);
  const synonym = SYNONYMS.get(wanted);
  if (synonym !== undefined && known.includes(synonym)) return synonym;

  const [nearest] = known
    .map((candidate) => ({ candidate, edits: distance(wanted, candidate) }))
    .sort((one, other) => one.edits - other.edits);
  const tolerated = Math.max(2, Math.floor(wanted.length / 3));
  if (nearest && nearest.edits <= tolerated && nearest.edits < wanted.length) {
    return nearest.candidate;
  }
  return known.find((candidate) => wanted.startsWith(candidate));
}
