import {
  canonical,
  itemsOf,
  pairsOf,
  stringsOf,
  valueAt,
  type KeyPath,
  type Value,
} from '../../files/documents/value.js';
import { answeredAsks, approvingHooks } from '../common/audit/hooks.js';
import type { AuditContext, Override } from '../common/audit/model.js';
import { restrictionsAmong, type NativeRule } from '../common/rules/reading.js';
import type { HarnessFiles } from '../config-file.js';
import { CONFIG } from './files.js';
import {
  isOpenedRulesFile,
  isServerDefault,
  pathRules,
  prefixRules,
  toolRules,
} from './reading.js';

export function overrides(context: AuditContext): Override[] {
  const { files, hooks } = context;
  const commands = prefixRules(files).filter(({ effect }) => effect !== 'allow');
  const tools = restrictionsAmong(toolRules(files));
  return [
    ...brokenNeighbour(files, commands),
    ...pinnedPrograms(files, commands),
    ...answeredAsks(approvingHooks(hooks), commands, () => 'Bash'),
    ...promptsOff(files.value(CONFIG), tools),
    ...tools.filter(isServerDefault).flatMap((rule) => ownModes(files, rule)),
    ...nestedConfigs(context, [...tools, ...pathRules(files)]),
  ];
}

function brokenNeighbour(files: HarnessFiles, commands: NativeRule[]): Override[] {
  const [problem] = files.all
    .filter(isOpenedRulesFile)
    .flatMap((file) => [...file.syntaxProblems, ...file.contentProblems]);
  if (!problem) return [];
  return commands.map((defeated) => ({
    at: problem.at,
    cause: 'The fault in this file',
    reason: 'When one .rules file does not load, Codex drops the rules of all the others.',
    repair: problem.repair,
    defeated,
    // The file's own finding says as much about rules written by hand.
    deliberate: true,
  }));
}

function pinnedPrograms(files: HarnessFiles, commands: NativeRule[]): Override[] {
  const pins = new Map<Value | undefined, Override['at']>();
  for (const { path: file, document } of files.all.filter(isOpenedRulesFile)) {
    itemsOf(document?.value).forEach((call, index) => {
      if (valueAt(call, ['call']) !== 'host_executable') return;
      pins.set(valueAt(call, ['arguments', 'name']), { file, path: [index] });
    });
  }
  if (pins.size === 0) return [];

  return commands.flatMap((defeated) => {
    const { subject } = defeated.sense();
    const programs = subject?.kind === 'command' ? subject.words[0] : [];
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

function promptsOff(config: Value | undefined, tools: NativeRule[]): Override[] {
  const hasFullAccess =
    valueAt(config, ['sandbox_mode']) === 'danger-full-access' ||
    valueAt(config, ['default_permissions']) === ':danger-full-access';
  if (!hasFullAccess || valueAt(config, ['approval_policy']) !== 'never') return [];

  return tools
    .filter(({ effect }) => effect === 'ask')
    .map((defeated) => ({
      at: { file: CONFIG, path: ['approval_policy'] },
      cause: '`approval_policy = "never"`',
      reason: 'Together with full access, it runs an MCP tool unasked.',
      repair: 'Remove it.',
      defeated,
    }));
}

function ownModes(files: HarnessFiles, defeated: NativeRule): Override[] {
  const tools = ['mcp_servers', defeated.server ?? '', 'tools'];
  return pairsOf(valueAt(files.value(CONFIG), tools))
    .filter(([, settings]) => (valueAt(settings, ['approval_mode']) ?? 'prompt') !== 'prompt')
    .map(([tool]) => ({
      at: { file: CONFIG, path: [...tools, tool, 'approval_mode'] },
      cause: `The \`approval_mode\` of \`${tool}\``,
      reason: "A tool's own mode beats the server's default.",
      repair: 'Remove it.',
      defeated,
      deliberate: true,
    }));
}

function nestedConfigs(context: AuditContext, rules: NativeRule[]): Override[] {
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
