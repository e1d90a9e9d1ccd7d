import { parse } from 'smol-toml';
import { attempt } from '../../lib/attempt.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { expandHome, resolvePath } from '../../lib/portable-path.js';
import type { Site } from '../../model/meaning/actions.js';
import type { Payload } from '../../guard/adapter.js';
import type { Call } from '../../guard/model.js';
import { isPayload } from '../../guard/payload.js';
import { BUILT_IN_TOOLS } from './tools.js';

const POLICY_FOLDERS = ['.gemini/policies', '~/.gemini/policies', '/etc/gemini-cli/policies'];
const SETTINGS = ['.gemini/settings.json', '~/.gemini/settings.json'];
/** The guard knows these rules already, and denies whatever they do. */
const OUR_POLICY = '/.gemini/policies/checkrein.toml';

const TOOLS = {
  command: ['run_shell_command'],
  read: ['read_file'],
  search: ['grep_search', 'glob'],
  edit: ['write_file', 'replace'],
  fetch: [BUILT_IN_TOOLS.web_fetch],
};

/** Whether a deny that a person wrote in a Gemini policy could apply. In doubt, it could. */
export function mayBeDenied(call: Call, site: Site): boolean {
  return policyFiles(site)
    .filter((path) => !path.endsWith(OUR_POLICY))
    .flatMap((path) => rulesIn(site.files.text?.(path) ?? ''))
    .some((rule) => rule.decision === 'deny' && mayApply(rule, call));
}

function policyFiles({ root, home, files }: Site): string[] {
  const located = (path: string): string => resolvePath(root, expandHome(path, home));
  // The settings may hold comments, and only these lists matter.
  const named = SETTINGS.flatMap(
    (path) => files.text?.(located(path))?.match(/olicyPaths"\s*:\s*\[[^\]]*/g) ?? [],
  )
    .flatMap((list) => [...list.slice(list.indexOf('[')).matchAll(/"([^"]+)"/g)])
    .map(([, path = '']) => path);
  return [...POLICY_FOLDERS, ...named]
    .map(located)
    .flatMap((path) => [path, ...files.list(path).map((name) => `${path}/${name}`)])
    .filter((path) => path.endsWith('.toml'));
}

function rulesIn(text: string): Payload[] {
  // Gemini CLI too drops a file that does not parse.
  return listOf(attempt(() => parse(text).rule)).filter(isPayload);
}

function toolsOf(call: Call): string[] {
  if (call.kind === 'mcp') return [`mcp_${call.server}_${call.tool}`, call.tool];
  return call.kind === 'tool' ? [BUILT_IN_TOOLS[call.name]] : TOOLS[call.kind];
}

function mayApply(rule: Payload, call: Call): boolean {
  const names = toolsOf(call);
  const isNamed = texts(rule.toolName).some((pattern) =>
    names.some((name) => matchesWildcard(pattern, name)),
  );
  if (!isNamed) return false;
  if (typeof rule.mcpName === 'string')
    return call.kind === 'mcp' && matchesWildcard(rule.mcpName, call.server);

  const prefixes = texts(rule.commandPrefix);
  if (call.kind !== 'command' || prefixes.length === 0) return true;
  return prefixes.some((prefix) => call.script.includes(prefix));
}

function listOf(value: unknown): unknown[] {
  return [value].flat();
}

function texts(value: unknown): string[] {
  return listOf(value).filter((item) => typeof item === 'string');
}
