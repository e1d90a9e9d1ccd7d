import { literalHead, prefixIndex, type PrefixIndex } from '../../lib/collections/prefix-index.js';
import type { Subject } from '../../model/policy.js';
import { serverEntries } from '../common/audit/keys.js';
import {
  globSubject,
  mcpSubject,
  nearPattern,
  starredCommandSubject,
  type PatternKind,
} from '../common/rules/native-subject.js';
import type { HarnessFiles } from '../config-file.js';
import type { NativeRule } from '../harness.js';
import { ruleFault } from './rule-faults.js';
import { bareTool, defeats, ruleset, spellRule, type PermissionRule } from './ruleset.js';
import { servers } from './servers.js';

const KINDS = new Map<string, PatternKind>([
  ['bash', 'command'],
  ['read', 'read'],
  ['edit', 'edit'],
]);

const BUILT_IN_WITH_UNDERSCORE = /^(?:external_directory|doom_loop|plan_e(?:nter|xit))$/;

export function written(files: HarnessFiles): NativeRule[] {
  const all = ruleset(files);
  const softened = defeats(all);
  const present = new Set(
    all.map((rule) => `${rule.action} ${bareTool(rule.tool)} ${rule.pattern}`),
  );
  const names = serverEntries(files, servers.tables(files)).map(({ server }) => server);
  const declared = prefixIndex(names, toolPrefix);

  return all.flatMap((rule): NativeRule[] => {
    if (rule.action === 'allow') return [];
    const native = { effect: rule.action, spelling: spellRule(rule), at: rule.at };
    if (ruleFault(rule)) return [native];

    const tool = bareTool(rule.tool);
    const kind = KINDS.get(tool);
    const hasTwin = (pattern: string): boolean => present.has(`${rule.action} ${tool} ${pattern}`);
    const subject = kind
      ? patternSubject(kind, rule.pattern, hasTwin)
      : toolSubject(rule, declared);
    const near = kind ? nearPattern(kind, rule.pattern.replace(/^\*(?=\.env)/, '')) : subject;
    const serverless = isMcpName(tool) && declared.related(literalHead(tool)).length === 0;
    // A policy has no way to say "except", and would take the exception away.
    return [{ ...native, subject: softened.has(rule) ? undefined : subject, near, serverless }];
  });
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

function isMcpName(tool: string): boolean {
  return tool.includes('_') && !BUILT_IN_WITH_UNDERSCORE.test(tool);
}

function toolPrefix(server: string): string {
  return `${server.replace(/[^\w-]/g, '_')}_`;
}

/** `server_tool` can be taken apart only by knowing the server. */
function toolSubject(rule: PermissionRule, declared: PrefixIndex<string>): Subject | undefined {
  const name = bareTool(rule.tool);
  const [server, another] = new Set(declared.leading(name));
  if (server === undefined || another !== undefined || rule.pattern !== '*') return undefined;
  return mcpSubject(server, name.slice(toolPrefix(server).length));
}
