import { literalHead, prefixIndex, type PrefixIndex } from '../../lib/collections/prefix-index.js';
import { once } from '../../lib/collections/remembered.js';
import type { Subject } from '../../model/subject.js';
import {
  builtInSubject,
  globSubject,
  mcpSubject,
  nearPattern,
  starredCommandSubject,
  wildcardCommandSubject,
  type PatternKind,
} from '../common/rules/native-subject.js';
import {
  nativeRule,
  type NativeEffect,
  type NativeRule,
  type RuleSense,
} from '../common/rules/reading.js';
import { serverEntries } from '../common/servers/tables.js';
import type { HarnessFiles } from '../config-file.js';
import { agentRules } from './agents.js';
import { defeats } from './precedence.js';
import { ruleFault } from './rule-faults.js';
import {
  bareTool,
  ruleset,
  spellRule,
  type PermissionKey,
  type PermissionRule,
} from './ruleset.js';
import { servers } from './servers.js';
import { BUILT_IN, BUILT_IN_TOOLS, mcpName } from './spelling.js';

const KINDS = new Map<string, PatternKind>([
  ['bash', 'command'],
  ['read', 'read'],
  ['edit', 'edit'],
]);

/** A name with an extension, or one that is a file's by custom. `conf.d` is a folder's. */
const FILE_NAME =
  /(?:\.env\*?|[^/.]\.(?!d$)[\w*]+|\.\w*(?:rc|ignore|history|pass)|[a-z]file|\bid_[a-z\d]+\*?)$/;

export function parse(files: HarnessFiles): NativeRule[] {
  const read = (rules: PermissionRule[], apart?: 'agent'): NativeRule[] => {
    const senseOf = once(() => interpreter(rules, files));
    return rules.map((rule) =>
      nativeRule(
        { effect: rule.effect, spelling: spellRule(rule), at: rule.at, apart },
        () => senseOf()(rule),
        () => (defeats(rules).has(rule) ? [] : achievedBy(rule)),
      ),
    );
  };
  return read(ruleset(files)).concat(
    agentRules(files).flatMap(({ rules }) => read(rules, 'agent')),
  );
}

export function keyMeaning(effect: NativeEffect, { tool, pattern }: PermissionKey): string {
  return `${effect} ${bareTool(tool)} ${pattern}`;
}

/** The meanings of a rule that no later one softens. */
export function achievedBy({ effect, tool, pattern }: PermissionRule): string[] {
  // People write no second pattern for what lies below a file, and none is needed.
  const isFile = (tool === 'read' || tool === 'edit') && FILE_NAME.test(pattern);
  const isAnywhere = pattern.startsWith('*') && !pattern.startsWith('*/');
  const named = isAnywhere ? [pattern, `*/${pattern}`] : [pattern];
  const patterns = isFile ? named.flatMap((one) => [one, `${one}/*`]) : named;
  return patterns.map((one) => keyMeaning(effect, { tool, pattern: one }));
}

function interpreter(
  rules: PermissionRule[],
  files: HarnessFiles,
): (rule: PermissionRule) => RuleSense {
  const present = new Set(rules.map((rule) => keyMeaning(rule.effect, rule)));
  const names = serverEntries(servers, files).map(({ server }) => server);
  const declared = prefixIndex(names, toolPrefix);

  return (rule) => {
    const fault = ruleFault(rule);
    if (fault) return { fault };

    const tool = bareTool(rule.tool);
    const kind = KINDS.get(tool);
    const hasTwin = (pattern: string): boolean =>
      present.has(keyMeaning(rule.effect, { tool, pattern }));
    const subject = kind
      ? patternSubject(kind, rule.pattern, hasTwin)
      : toolSubject(rule, declared);
    return {
      subject: defeats(rules).has(rule) ? undefined : subject,
      adoptable: subject ?? adoptableSubject(tool, rule.pattern),
      near: kind ? nearPattern(kind, rule.pattern.replace(/^\*(?=\.env)/, '')) : subject,
      serverless: isMcpName(tool) && declared.related(literalHead(tool)).length === 0,
    };
  };
}

/** A `*` crosses folders, so it is a policy's only at the very start or as the last name. */
function patternSubject(
  kind: PatternKind,
  pattern: string,
  hasTwin: (pattern: string) => boolean,
): Subject | undefined {
  if (kind === 'command') return starredCommandSubject(pattern);
  if (pattern === '*') return undefined;

  // A name at any depth takes two rules: one for the root, and one for the folders below.
  const atRoot = pattern.replace(/^\*\//, '');
  const isPair = hasTwin(atRoot) && hasTwin(`*/${atRoot}`);
  if (pattern !== atRoot && !isPair) return undefined;

  const isSuffix = /^\*[^/]+$/.test(atRoot);
  const glob = atRoot.replace(/\/\*$/, '/**');
  const named = glob.replace(/\/\*\*$/, '');
  const hasInnerStar = named.includes('*') && named.includes('/');
  return hasInnerStar ? undefined : globSubject(kind, isPair || isSuffix ? `**/${glob}` : glob);
}

function adoptableSubject(tool: string, pattern: string): Subject | undefined {
  if (tool === 'bash') return wildcardCommandSubject(pattern);
  return pattern === '*' ? builtInSubject(tool, BUILT_IN_TOOLS) : undefined;
}

function isMcpName(tool: string): boolean {
  return tool.includes('_') && !BUILT_IN.includes(tool);
}

function toolPrefix(server: string): string {
  return `${mcpName(server)}_`;
}

/** `server_tool` can be taken apart only by knowing the server. */
function toolSubject(rule: PermissionRule, declared: PrefixIndex<string>): Subject | undefined {
  const name = bareTool(rule.tool);
  const [server, another] = new Set(declared.leading(name));
  if (server === undefined || another !== undefined || rule.pattern !== '*') return undefined;
  return mcpSubject(server, name.slice(toolPrefix(server).length));
}
