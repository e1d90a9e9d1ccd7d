import { literalHead, prefixIndex } from '../../lib/collections/prefix-index.js';
import { once, rememberedFor } from '../../lib/collections/remembered.js';
import { matchesWildcard } from '../../lib/matching/wildcard.js';
import { pairsOf, valueAt } from '../../files/documents/value.js';
import type { Subject } from '../../model/subject.js';
import {
  builtInSubject,
  globSubject,
  hostSubject,
  nearPattern,
  starredCommandSubject,
  underscoredMcpSubject,
  wildcardCommandSubject,
  type PatternKind,
  type Permission,
} from '../common/rules/native-subject.js';
import { listedRules, listMeanings, type ListedRule } from '../common/rules/permission-lists.js';
import { nativeRule, type NativeRule, type RuleSense } from '../common/rules/reading.js';
import type { HarnessFiles } from '../config-file.js';
import { LOCAL_SETTINGS, MCP_JSON, SETTINGS } from './files.js';
import { isRemark, ruleFault } from './rule-faults.js';
import {
  BUILT_IN_TOOLS,
  mcpName,
  normalContent,
  normalSpelling,
  pathLineOf,
  type PathLine,
} from './spelling.js';

export interface ClaudeRule extends ListedRule {
  /** For a `Read` or `Edit` rule. */
  line?: PathLine;
}

/** A rule that a later `!` rule takes a path back from. */
interface Negated {
  rule: ClaudeRule;
  by: ClaudeRule;
  /** Nothing of the rule is left. */
  whole: boolean;
}

const PATTERN_TOOLS = new Map<string, PatternKind>([
  ['Bash', 'command'],
  ['Read', 'read'],
  ['Edit', 'edit'],
]);

/** The rules of both settings files, each taken apart. */
const ruleset = rememberedFor((files: HarnessFiles): ClaudeRule[] =>
  [SETTINGS, LOCAL_SETTINGS]
    .flatMap((file) => listedRules(files, file))
    .filter(({ spelling }) => !isRemark(spelling))
    .map((rule): ClaudeRule => {
      const line = pathLineOf(rule);
      if (!line) return rule;
      // Spelt out, because a spread takes three times the memory, and a file can hold very many.
      const { effect, spelling, at, tool, content } = rule;
      const apart = line.negates ? 'exception' : rule.apart;
      return { effect, spelling, at, apart, tool, content, line };
    }),
);

/** The deny and ask lists of the shared settings. */
export const sharedRules = rememberedFor((files: HarnessFiles): ClaudeRule[] =>
  ruleset(files).filter(({ effect, at }) => effect !== 'allow' && at.file === SETTINGS),
);

export function parse(files: HarnessFiles): NativeRule[] {
  const withExceptions = once(() => new Set(negated(files).map(({ rule }) => rule)));
  const names = pairsOf(valueAt(files.value(MCP_JSON), ['mcpServers'])).map(([name]) => name);
  const declared = new Map(names.map((name) => [mcpName(name), name]));
  const senseOf = (rule: ClaudeRule): RuleSense => {
    const fault = ruleFault(rule, files);
    if (fault) return { fault };
    const kind = PATTERN_TOOLS.get(rule.tool);
    const subject = kind ? patternSubject(kind, rule) : toolSubject(rule, declared);
    return {
      subject: withExceptions().has(rule) ? undefined : subject,
      adoptable: subject ?? adoptableSubject(rule),
      // Sharing a command's words matters in a file with very many rules.
      near:
        subject?.kind === 'command'
          ? { kind: 'command', words: subject.words, exact: false }
          : kind && nearPattern(kind, normalContent(rule)),
    };
  };

  // A `!` rule cancels the unanchored path rules above it, so beside one they prove nothing.
  const hasNegation = sharedRules(files).some(({ line }) => line?.negates);
  const meaningsOf = (rule: ClaudeRule): string[] =>
    hasNegation && rule.line?.anchor === '' ? [] : listMeanings(rule.effect, normalSpelling(rule));

  return ruleset(files).map((rule) => nativeRule(rule, senseOf, meaningsOf));
}

function patternSubject(kind: PatternKind, rule: Permission): Subject | undefined {
  if (rule.content === undefined) return undefined;
  const content = normalContent(rule);
  return kind === 'command'
    ? starredCommandSubject(content)
    : globSubject(kind, content.replace(/^\//, ''));
}

function adoptableSubject(rule: ClaudeRule): Subject | undefined {
  const { tool, content, line } = rule;
  if (content === undefined) return builtInSubject(normalSpelling(rule), BUILT_IN_TOOLS);
  if (tool === 'Bash') return wildcardCommandSubject(content);
  if (tool === BUILT_IN_TOOLS.web_fetch) {
    return content.startsWith('domain:') ? hostSubject(content.slice('domain:'.length)) : undefined;
  }
  if (!line) return undefined;

  const kind = tool === 'Read' ? 'read' : 'edit';
  if (line.negates) return patternSubject(kind, { tool, content: line.glob });
  const isPlain = line.anchor === '//' && globSubject(kind, `~/${line.glob}`) !== undefined;
  return isPlain ? { kind, patterns: [content] } : undefined;
}

function toolSubject(
  { tool, content }: Permission,
  declared: Map<string, string>,
): Subject | undefined {
  const subject = content === undefined ? underscoredMcpSubject(tool) : undefined;
  return subject && { ...subject, server: declared.get(subject.server) ?? subject.server };
}

/** As in a .gitignore, `!path` takes a path back from the unanchored rules above it in its list. */
export function negated(files: HarnessFiles): Negated[] {
  const rules = sharedRules(files);
  if (!rules.some(({ line }) => line?.negates)) return [];

  const paths = rules.flatMap((rule, position) => {
    if (rule.line?.anchor !== '') return [];
    // The list and tool lead the pattern, so that only rules which share both can match.
    const pattern = `${rule.effect} ${rule.tool} ${rule.line.glob.replace(/^\*\*\//, '')}`;
    return { rule, position, pattern, negates: rule.line.negates };
  });
  const negations = prefixIndex(
    paths.filter(({ negates }) => negates),
    ({ pattern }) => literalHead(pattern),
  );

  return paths.flatMap(({ rule, position, pattern, negates }): Negated[] => {
    if (negates) return [];
    const later = negations.related(literalHead(pattern)).filter((it) => it.position > position);
    const whole = later.find((negation) => matchesWildcard(negation.pattern, pattern));
    const found = whole ?? later.find((negation) => matchesWildcard(pattern, negation.pattern));
    return found ? [{ rule, by: found.rule, whole: whole !== undefined }] : [];
  });
}
