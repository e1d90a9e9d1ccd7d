import { posix } from 'node:path';
import { literalHead, prefixIndex } from '../../lib/collections/prefix-index.js';
import { once } from '../../lib/collections/remembered.js';
import { itemsOf, pairsOf, stringsIn, valueAt } from '../../files/documents/value.js';
import { coversWords, matchesWildcard } from '../../lib/matching/wildcard.js';
import { blanketAllow, ignoredKeys } from '../common/audit/keys.js';
import { meantPath, whyMissed } from '../common/audit/missed-files.js';
import {
  deadRule,
  respelt,
  type Audit,
  type AuditContext,
  type Flaw,
  type RuleFault,
} from '../common/audit/model.js';
import {
  literalReferences,
  voidSettings,
  type VoidSettings,
} from '../common/audit/void-settings.js';
import { serverEntries } from '../common/servers/tables.js';
import { agentRules } from './agents.js';
import { overrides } from './audit-overrides.js';
import { AGENT_FILES, CONFIGS } from './files.js';
import { ruleFault } from './rule-faults.js';
import { bareTool, ruleset, spellRule, type PermissionRule } from './ruleset.js';
import { servers } from './servers.js';

const NO_HOOK_TABLE: VoidSettings = {
  paths: [['hooks']],
  why: 'is not read, so these hooks never run',
  repair:
    'Write a plugin, or state them under `[[hooks]]` in checkrein.toml, and `sync` writes one.',
};

export const audit: Audit = {
  deadRules(context) {
    const shared = ruleset(context.files);
    const ofAgents = agentRules(context.files).flatMap(({ rules }) =>
      deadPermissions(rules, context),
    );
    return [
      ...deadPermissions(shared, context),
      ...ofAgents,
      ...deadPlugins(context),
      ...CONFIGS.flatMap((file) => voidSettings(context.files, file, [NO_HOOK_TABLE])),
    ];
  },

  overrides,
  missingFiles,
  unfilled,
  subagents: {
    path: AGENT_FILES,
    keys: {
      allowed: 'tools',
      denied: 'permission',
      permissions: 'permission',
      readOnly: 'permission',
    },
  },

  // OpenCode allows commands by default, so an allow-all is a switch only for users who chose not to.
  switches: ({ files }) =>
    ruleset(files)
      .filter(
        ({ tool, pattern, effect }) =>
          effect === 'allow' && pattern === '*' && ['*', 'bash'].includes(bareTool(tool)),
      )
      .map((rule) => ({ ...blanketAllow(rule), harmless: true })),

  lostServers: ({ files }) => [
    ...CONFIGS.flatMap((file) =>
      ignoredKeys(files, file, [['mcpServers']], 'Declare the servers under `mcp`.'),
    ),
    ...serverEntries(servers, files).flatMap(({ server, file, path }) =>
      ignoredKeys(files, file, [[...path, 'env']], 'Write `environment`.').map((flaw) => ({
        ...flaw,
        server,
      })),
    ),
  ],

  strays: [
    { path: '.opencode/config.json', holds: 'rules', repair: 'Rename it to `opencode.json`.' },
    {
      path: '.opencodeignore',
      holds: 'rules',
      repair: 'Deny each path under `permission.read` in opencode.json.',
    },
  ],
  ruleKeys: ['bash', 'read', 'edit'].map((tool) => ['permission', tool]),
  placeholders: /^\{(?:file:|env:\w+\}$)/,
};

function deadPermissions(rules: PermissionRule[], context: AuditContext): Flaw[] {
  const restrictions = rules.filter(({ effect }) => effect !== 'allow');
  const working = once(() =>
    prefixIndex(
      restrictions.filter((rule) => !ruleFault(rule)),
      ({ tool, pattern }) => `${bareTool(tool)} ${literalHead(pattern)}`,
    ),
  );
  const isHeld = ({ effect }: PermissionRule, tool: string, pattern: string): boolean =>
    working()
      .leading(`${tool} ${pattern}`)
      .some(
        (other) =>
          (other.effect === effect || other.effect === 'deny') &&
          coversWords(other.pattern, pattern),
      );

  return restrictions.flatMap((rule) => {
    if (context.isCompiled(rule.at)) return [];
    const tool = bareTool(rule.tool);
    const fault = ruleFault(rule);
    if (fault) {
      // People write `write` beside `edit`, to be on the safe side.
      const isSpare = fault.repair === 'Write `edit`.' && isHeld(rule, 'edit', rule.pattern);
      const repair = 'Remove it: `edit` covers every tool that writes.';
      return deadRule(
        spellRule(rule),
        rule.at,
        isSpare ? { ...fault, repair, harmless: true } : fault,
      );
    }
    if (tool !== 'read' && tool !== 'edit') return [];
    const holds = (pattern: string): boolean => isHeld(rule, tool, pattern);
    const gap = pathGap(rule, context, holds) ?? missedFile(rule, context, holds);
    return deadRule(spellRule(rule), rule.at, gap);
  });
}

/** A path that matches, and not where its author takes it to. */
function pathGap(
  { pattern, at }: PermissionRule,
  { files, prefix, names }: AuditContext,
  isHeld: (pattern: string) => boolean,
): RuleFault | undefined {
  const spelt = String(at.path?.at(-1));
  if (spelt.startsWith('**/') && prefix === '' && !isHeld(pattern.slice(2))) {
    return {
      why: '`**/` needs a folder in front, so it misses the same path at the root',
      repair: `Add \`${spelt.slice(3)}\` beside it.`,
    };
  }
  if (
    prefix === '' &&
    !pattern.includes('*') &&
    names(pattern).length > 0 &&
    !isHeld(`${pattern}/*`)
  ) {
    return respelt("a folder's name does not cover its files", `${spelt}/*`);
  }
  const lacksPrefix = !pattern.startsWith(prefix) && !/^(?:\*|\.\.)/.test(pattern);
  if (lacksPrefix && files.exists(pattern.split('/')[0] ?? '')) {
    return respelt(
      "a path is matched from the git root, not from the config's folder",
      prefix + spelt,
    );
  }
  return undefined;
}

/** A file of the project that a rule evidently means, and that no rule holds. */
function missedFile(
  { pattern, at }: PermissionRule,
  context: AuditContext,
  isHeld: (pattern: string) => boolean,
): RuleFault | undefined {
  if (context.prefix !== '') return undefined;
  const spelt = String(at.path?.at(-1));
  const since = '1.1.0';

  const [, folder, name = ''] = /^([^*?]+)\/\*\*\/([^/]+)$/.exec(spelt) ?? [];
  if (folder !== undefined) {
    const missed = context
      .names(folder)
      .map((one) => ({ one, path: `${folder}/${one}` }))
      .find(
        ({ one, path }) =>
          matchesWildcard(name, one) && context.names(path).length === 0 && !isHeld(path),
      );
    if (!missed) return undefined;
    const why = `\`/**/\` needs a folder in between, so ${missed.path} stays open`;
    return { ...respelt(why, `${folder}/${name.startsWith('*') ? name : `*${name}`}`), since };
  }

  // A leading star crosses folders already.
  const named = pattern.replace(/\/\*$/, '');
  const meant = pattern.startsWith('*') ? undefined : meantPath(named, context);
  if (!meant || isHeld(meant.path + pattern.slice(named.length))) return undefined;
  const repair =
    meant.differsBy === 'depth'
      ? `Add \`*/${spelt}\` beside it.`
      : `Write \`${meant.path}${spelt.slice(named.length)}\`.`;
  return { why: whyMissed(meant), repair, since };
}

function unfilled({ files }: AuditContext): Flaw[] {
  return CONFIGS.flatMap((file) =>
    pairsOf(valueAt(files.value(file), ['provider'])).flatMap(([provider]) =>
      ['apiKey', 'headers'].flatMap((key) =>
        literalReferences(
          files,
          file,
          ['provider', provider, 'options', key],
          (name) => `Write \`{env:${name}}\`.`,
        ),
      ),
    ),
  );
}

const PLUGIN_FOLDERS = ['.opencode/plugins', '.opencode/plugin'];
const FILE_REFERENCE = /\{file:([^{}]+)\}/g;

/** Where a path that a config names is in the project. Undefined when it is not. */
function inProject(config: string, named: string): string | undefined {
  const path = posix.join(posix.dirname(config), named);
  return /^(?:[/~]|\w+:)|[{\\]/.test(named) || path.startsWith('../') ? undefined : path;
}

/** OpenCode fills in every `{file:…}` before it parses, and gives up over one that is not there. */
function missingFiles({ files, isMissing, text: textOf }: AuditContext): Flaw[] {
  const targetsIn = (file: string, text: string): string[] =>
    [...text.matchAll(FILE_REFERENCE)].flatMap(([, named = '']) => inProject(file, named) ?? []);

  return CONFIGS.filter((file) => textOf(file)?.includes('{file:')).flatMap((file) =>
    stringsIn(files.value(file))
      .filter(([, text]) => targetsIn(file, text).some(isMissing))
      .map(([path]) => ({
        at: { file, path },
        message:
          'This `{file:…}` names a file that is not here, and without it the project does not load.',
        repair: "Add the file, or correct the path, which starts at the config's own folder.",
      })),
  );
}

/** A plugin is OpenCode's hook, and OpenCode carries on without one that it does not find. */
function deadPlugins({ files, names, isMissing }: AuditContext): Flaw[] {
  const listed = CONFIGS.flatMap((file) =>
    itemsOf(valueAt(files.value(file), ['plugin'])).flatMap((item, index) => {
      const [named] = [item].flat();
      return typeof named === 'string' ? { named, at: { file, path: ['plugin', index] } } : [];
    }),
  );

  const absent = listed.flatMap(({ named, at }) => {
    const path = named.startsWith('.') ? inProject(at.file, named) : undefined;
    if (path === undefined || !isMissing(path)) return [];
    const message = `The plugin ${path} is not there, and calls go ahead without it.`;
    return { at, message, repair: "Correct the path, which starts at the config's own folder." };
  });

  const listedNames = new Set(listed.map(({ named }) => posix.basename(named)));
  const unloaded = PLUGIN_FOLDERS.flatMap((folder) => {
    const all = names(folder);
    // Beside a plugin that loads, such a module is as likely to be one that the plugin imports.
    const harmless = all.some((name) => /\.[jt]s$/.test(name) && name !== 'checkrein.js');
    return all
      .filter((name) => /(?<!\.test|\.spec)\.[mc]js$/.test(name) && !listedNames.has(name))
      .map((name) => ({
        at: { file: `${folder}/${name}` },
        message: 'Only `.js` and `.ts` files of this folder are loaded, so this is no plugin.',
        repair: 'Rename it to `.js`, or name it under `plugin` in opencode.json.',
        harmless,
      }));
  });
  return [...absent, ...unloaded];
}
