import type { Rule } from '../../model/policy.js';
import { parsePathPattern, withContents } from '../../model/path-pattern.js';
import { wordSequences } from '../../model/subject.js';
import { listedRules, listEntry, listProvisions } from '../common/rules/permission-lists.js';
import { mcpShape } from '../common/rules/shapes.js';
import { declaredOnly, full, partial, serversNamed, unsupported } from '../common/rules/support.js';
import type { CompileContext, CompiledRule, RuleDialect } from '../harness.js';
import { CONFIG } from './files.js';
import { written } from './written.js';

const LISTS = { file: CONFIG, normalise: (rule: string): string => rule };

export const rules: RuleDialect = {
  compiler: (context) => (rule) => compileRule(rule, context),
  provisions: (files) => listProvisions(LISTS, listedRules(files.value(CONFIG))),
  written,
};

function compileRule({ effect, subject }: Rule, context: CompileContext): CompiledRule {
  const mechanism = `permissions.${effect} in ${CONFIG}`;
  const listed = (spellings: string[], caveat: string | false): CompiledRule => ({
    support: caveat ? partial(mechanism, caveat) : full(mechanism),
    entries: spellings.map((spelling) => listEntry(LISTS, effect, spelling)),
  });

  if (subject.kind === 'command') {
    if (subject.exact) {
      return unsupported(
        'A Devin rule always matches a prefix, so it would stop longer commands too.',
      );
    }
    return listed(
      wordSequences(subject.words).map((words) => `Exec(${words.join(' ')})`),
      'It matches the leading words. Wrappers and reordered flags are undocumented.',
    );
  }

  if (subject.kind !== 'mcp') {
    const tool = subject.kind === 'read' ? 'Read' : 'Write';
    return listed(
      subject.patterns.flatMap(globs).map((glob) => `${tool}(${glob})`),
      'It is not known to cover the shell.',
    );
  }

  if (mcpShape(subject.tool) === 'mcp pattern') {
    return unsupported('Devin documents rules for one tool or a whole server, not for a pattern.');
  }
  const limit = declaredOnly(subject.server);
  const names = limit
    ? serversNamed(subject.server, context).map(([name]) => name)
    : [subject.server];
  if (names.length === 0) {
    return unsupported(
      "Devin needs a server's exact name, and this project gives it none that matches.",
    );
  }
  return listed(
    names.map((name) => `mcp__${name}__${subject.tool}`),
    limit,
  );
}

function globs(pattern: string): string[] {
  const { base, segments } = parsePathPattern(pattern);
  return withContents(segments).map((names) => (base === 'home' ? '~/' : '') + names.join('/'));
}
