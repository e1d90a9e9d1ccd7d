import { rememberedFor } from '../../lib/collections/remembered.js';
import { parsePathPattern, withContents } from '../../model/path-pattern.js';
import type { Effect } from '../../model/rule.js';
import type { Predict, PredictionSite } from '../common/prediction/model.js';
import {
  documentedPredictor,
  globPattern,
  ofTool,
  prefixPatterns,
  starredPattern,
} from '../common/prediction/patterns.js';
import type {
  CompileContext,
  CompiledRule,
  RuleDialect,
  Speller,
} from '../common/rules/dialect.js';
import { NO_MODIFIERS } from '../common/rules/modifiers.js';
import {
  commandSubject,
  globSubject,
  nearPattern,
  underscoredMcpSubject,
  type PatternKind,
  type Permission,
} from '../common/rules/native-subject.js';
import {
  listedRules,
  listEntry,
  listMeanings,
  type ListedRule,
} from '../common/rules/permission-lists.js';
import { nativeRule, type NativeRule, type RuleSense } from '../common/rules/reading.js';
import { mcpShape } from '../common/rules/shapes.js';
import { commandTexts, declaredOnly, enforcedBy, serverNames } from '../common/rules/support.js';
import { unsupported } from '../common/unsupported.js';
import { effectiveValue, type HarnessFiles } from '../config-file.js';
import { CONFIG, LOCAL_CONFIG } from './files.js';

const PATTERN_TOOLS = new Map<string, PatternKind>([
  ['Exec', 'command'],
  ['Read', 'read'],
  ['Write', 'edit'],
]);

const NO_TOOL_RULES = unsupported(
  'No rule of Devin is known to stop a fetch by its host, or a built-in tool.',
);

export const rules: RuleDialect = { parse, spell, modifiers: NO_MODIFIERS, predict };

const ruleset = rememberedFor((files: HarnessFiles): ListedRule[] =>
  [CONFIG, LOCAL_CONFIG].flatMap((file) => listedRules(files, file)),
);

function parse(files: HarnessFiles): NativeRule[] {
  const meaningsOf = (rule: ListedRule): string[] => listMeanings(rule.effect, rule.spelling);
  return ruleset(files).map((rule) => nativeRule(rule, senseOf, meaningsOf));
}

function senseOf({ tool, content }: Permission): RuleSense {
  const kind = PATTERN_TOOLS.get(tool);
  const near = kind && nearPattern(kind, content ?? '*');
  if (content === undefined) return { subject: underscoredMcpSubject(tool), near };
  if (!kind) return {};
  return {
    subject: kind === 'command' ? commandSubject(content, false) : globSubject(kind, content),
    near,
  };
}

function spell(context: CompileContext): Speller {
  return {
    command(subject, { effect }) {
      if (subject.exact)
        return unsupported(
          'A Devin rule always matches a prefix, so it would stop longer commands too.',
        );
      return listed(
        effect,
        commandTexts(subject).map((command) => `Exec(${command})`),
        'It matches the leading words. Wrappers and reordered flags are undocumented.',
      );
    },
    read: ({ patterns }, { effect }) => pathRules(effect, 'Read', patterns),
    edit: ({ patterns }, { effect }) => pathRules(effect, 'Write', patterns),
    fetch: () => NO_TOOL_RULES,
    tool: () => NO_TOOL_RULES,
    mcp({ server, tool }, { effect }) {
      if (mcpShape(tool) === 'mcp pattern') {
        return unsupported(
          'Devin documents rules for one tool or a whole server, not for a pattern.',
        );
      }
      const spellings = serverNames(server, context).map((name) => `mcp__${name}__${tool}`);
      if (spellings.length > 0) return listed(effect, spellings, declaredOnly(server));
      return unsupported(
        "Devin needs a server's exact name, and this project gives it none that matches.",
      );
    },
  };
}

function listed(effect: Effect, spellings: string[], caveat: string | false): CompiledRule {
  return {
    support: enforcedBy(
      `permissions.${effect} in ${CONFIG}`,
      caveat,
      effect === 'ask' && 'Bypass mode skips the prompt.',
    ),
    entries: spellings.map((spelling) => listEntry(CONFIG, effect, spelling)),
  };
}

function pathRules(effect: Effect, tool: string, patterns: string[]): CompiledRule {
  const spellings = patterns.flatMap(globs).map((glob) => `${tool}(${glob})`);
  return listed(effect, spellings, 'It is not known to cover the shell.');
}

function globs(pattern: string): string[] {
  const { base, segments } = parsePathPattern(pattern);
  return withContents(segments).map((names) => (base === 'home' ? '~/' : '') + names.join('/'));
}

function predict(files: HarnessFiles, site: PredictionSite): Predict {
  const isLoaded = effectiveValue(files, CONFIG) !== undefined;
  const loaded = ruleset(files).filter(
    ({ effect, apart }) => isLoaded && effect !== 'allow' && !apart,
  );
  return documentedPredictor(loaded, site, {
    command: ofTool('Exec', prefixPatterns),
    read: ofTool('Read', (glob) => [globPattern(glob)]),
    edit: ofTool('Write', (glob) => [globPattern(glob)]),
    mcp({ tool }) {
      // A star is documented only for all of a server's tools.
      const [, server, name] = /^mcp__([^*]+?)__(\*|[^*]+)$/.exec(tool) ?? [];
      return server ? [starredPattern(`${server}:${name}`)] : [];
    },
  });
}
