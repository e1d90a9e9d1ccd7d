import {
  canonical,
  itemsOf,
  pairsOf,
  stringsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../files/documents/value.js';
import { answeredAsks, approvingHooks, type ApprovingHook } from '../common/audit/hooks.js';
import { serverEntries, type ServerEntry } from '../common/audit/keys.js';
import type { AuditContext, Override } from '../common/audit/model.js';
import type { HarnessFiles } from '../config-file.js';
import type { NativeRule } from '../harness.js';
import { CONFIG, HOOKS } from './files.js';
import { isOpenedRulesFile } from './prefix-rules.js';
import { servers } from './servers.js';
import { commandRules, pathRules, toolRules } from './written.js';

export function overrides(context: AuditContext): Override[] {
  const { files } = context;
  const entries = serverEntries(files, servers.tables(files));
  return [
    ...brokenNeighbour(files),
    ...pinnedPrograms(files),
    ...answeredPrompts(files),
    ...promptsOff(files.value(CONFIG), entries),
    ...entries.flatMap(approvedTool),
    ...nestedConfigs(context, entries),
  ];
}

function brokenNeighbour(files: HarnessFiles): Override[] {
  const [problem] = files.all
    .filter(isOpenedRulesFile)
    .flatMap((file) => [...file.syntaxProblems, ...file.contentProblems]);
  if (!problem) return [];
  return commandRules(files).map((defeated) => ({
    at: problem.at,
    cause: 'The fault in this file',
    reason: 'When one .rules file does not load, Codex drops the rules of all the others.',
    repair: problem.repair,
    defeated,
    // The file's own finding says as much about rules written by hand.
    deliberate: true,
  }));
}

function pinnedPrograms(files: HarnessFiles): Override[] {
  const pins = new Map<Value | undefined, Override['at']>();
  for (const { path: file, document } of files.all.filter(isOpenedRulesFile)) {
    itemsOf(document?.value).forEach((call, index) => {
      if (valueAt(call, ['call']) !== 'host_executable') return;
      pins.set(valueAt(call, ['arguments', 'name']), { file, path: [index] });
    });
  }
  if (pins.size === 0) return [];

  return commandRules(files).flatMap((defeated) => {
    const programs = defeated.subject?.kind === 'command' ? defeated.subject.words[0] : [];
    const at = programs?.map((program) => pins.get(program)).find(Boolean);
    if (!at) return [];
    return {
      at,
      cause: 'This `host_executable`',
      reason: 'The program no longer matches when it is called by any path that is not listed.',
      repair: 'Remove it.',
      defeated,
      deliberate: true,
    };
  });
}

export function approvers(files: HarnessFiles): ApprovingHook[] {
  return [CONFIG, HOOKS].flatMap((file) => approvingHooks(file, files.value(file)));
}

function answeredPrompts(files: HarnessFiles): Override[] {
  const hooks = approvers(files);
  if (hooks.length === 0) return [];
  const asks = commandRules(files).filter(({ effect }) => effect === 'ask');
  return answeredAsks(
    hooks,
    asks.map((rule) => ({ ...rule, tool: 'Bash' })),
  );
}

function promptsOff(config: Value | undefined, entries: ServerEntry[]): Override[] {
  const hasFullAccess =
    valueAt(config, ['sandbox_mode']) === 'danger-full-access' ||
    valueAt(config, ['default_permissions']) === ':danger-full-access';
  if (!hasFullAccess || valueAt(config, ['approval_policy']) !== 'never') return [];

  return entries
    .flatMap(toolRules)
    .filter(({ effect }) => effect === 'ask')
    .map((defeated) => ({
      at: { file: CONFIG, path: ['approval_policy'] },
      cause: '`approval_policy = "never"`',
      reason: 'Together with full access, it runs an MCP tool unasked.',
      repair: 'Remove it.',
      defeated,
    }));
}

function approvedTool(server: ServerEntry): Override[] {
  const defeated = toolRules(server).find(
    ({ at }) => at.path?.at(-1) === 'default_tools_approval_mode',
  );
  if (!defeated) return [];
  return pairsOf(valueAt(server.entry, ['tools']))
    .filter(([, settings]) => (valueAt(settings, ['approval_mode']) ?? 'prompt') !== 'prompt')
    .map(([tool]) => ({
      at: { file: server.file, path: [...server.path, 'tools', tool, 'approval_mode'] },
      cause: `The \`approval_mode\` of \`${tool}\``,
      reason: "A tool's own mode beats the server's default.",
      repair: 'Remove it.',
      defeated,
      deliberate: true,
    }));
}

function nestedConfigs(context: AuditContext, entries: ServerEntry[]): Override[] {
  const rules = [...entries.flatMap(toolRules), ...pathRules(context.files)];
  if (rules.length === 0) return [];

  const root = context.files.value(CONFIG);
  return context.subfolders([CONFIG]).flatMap((folder) => {
    const file = `${folder}/${CONFIG}`;
    const nested = context.read(file, 'toml');
    if (nested === undefined) return [];
    return rules.flatMap((defeated) => {
      const path = replacingKey(defeated, root, nested);
      if (!path) return [];
      return {
        at: { file, path },
        cause: 'This key',
        reason: `For a session started in ${folder}, it replaces the one in the root's ${CONFIG}.`,
        repair: "Remove it, or repeat the root's value here.",
        defeated,
        local: true,
      };
    });
  });
}

/** Tables merge key by key, and a list replaces the one above it. */
function replacingKey(
  { at }: NativeRule,
  root: Value | undefined,
  nested: Value,
): KeyPath | undefined {
  const path = at.path ?? [];
  const replaces = (key: KeyPath): boolean => {
    const value = valueAt(nested, key);
    return value !== undefined && canonical(value) !== canonical(valueAt(root, key));
  };

  if (typeof path.at(-1) === 'number') {
    const list = path.slice(0, -1);
    const tools: Value[] = stringsOf(valueAt(nested, list));
    const isKept = tools.includes(valueAt(root, path) ?? '');
    return valueAt(nested, list) !== undefined && !isKept ? list : undefined;
  }
  return (path[0] === 'permissions' ? [['default_permissions'], path] : [path]).find(replaces);
}
