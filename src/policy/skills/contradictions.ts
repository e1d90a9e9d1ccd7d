import { scopesOf, type Scope } from '../../model/scope.js';
import { indexScopes } from '../../model/scope-index.js';
import { groupBy } from '../../lib/collections/group-by.js';
import type { Problem } from '../../files/documents/model.js';
import { programName } from '../../guard/programs/name.js';
import { commandMatcher } from '../../guard/rules/command.js';
import type { Subject } from '../../model/subject.js';
import type { Rule } from '../../model/rule.js';
import type { Skill, ToolSetting } from '../../model/skill.js';

/**
 * Pre-approvals of nothing but what the policy denies. A wider one, such as `git *` beside a
 * denied `git push`, is no mistake: the deny wins where the two meet.
 */
export function contradictions(skills: Skill[], rules: Rule[]): Problem[] {
  const grants = skills.flatMap(({ tools }) => {
    const allowed = Object.values(tools.resolved).flat();
    return [...new Set(allowed.filter(({ effect }) => effect === 'allow'))];
  });
  if (grants.length === 0) return [];

  const denialOf = denialFinder(rules.filter(({ effect }) => effect === 'deny'));
  return grants.flatMap((grant) => {
    const rule = denialOf(grant);
    if (!rule) return [];
    return {
      at: grant.at,
      message: `This pre-approves what the rule \`${rule.name}\` in ${rule.origin.file} denies.`,
      repair: 'Take it out of the skill. A skill cannot lift a rule.',
    };
  });
}

function denialFinder(denies: Rule[]): (grant: ToolSetting) => Rule | undefined {
  const covering = indexScopes(
    denies.filter(({ subject }) => subject.kind !== 'command').flatMap(scopesOf),
  );
  const commands = denies.flatMap((rule) => {
    const { subject } = rule;
    if (subject.kind !== 'command') return [];
    return (subject.words[0] ?? []).map((program) => ({ rule, subject, program }));
  });
  const byProgram = groupBy(commands, ({ program }) => programName(program));

  return (grant) => {
    if (grant.family !== 'shell') return scopesOfGrant(grant).flatMap(covering)[0]?.rule;

    // The guard's matcher, since `git push origin -f` would get past a native `git push --force`.
    const { words, exact } = leadingWords(grant.pattern);
    const matches = commandMatcher(words, '~');
    return byProgram
      .get(programName(words[0] ?? ''))
      ?.find(({ subject }) => (exact || !subject.exact) && matches(subject))?.rule;
  };
}

/** The commands that a shell pattern approves: these words and, unless `exact`, any more. */
function leadingWords(pattern = '*'): { words: string[]; exact: boolean } {
  const [head = '', ...rest] = pattern.replace(/:\*$/, ' *').split('*');
  return { words: head.split(/\s+/).filter(Boolean), exact: rest.length === 0 };
}

function scopesOfGrant(grant: ToolSetting): Scope[] {
  const subject = subjectOf(grant);
  if (!subject) return [];
  return scopesOf({ name: '', effect: 'deny', subject, blocks: [], passes: [], origin: grant.at });
}

function subjectOf({ family, server = '*', pattern }: ToolSetting): Subject | undefined {
  if (family === 'mcp') return { kind: 'mcp', server, tool: pattern ?? '*' };
  if (family !== 'read' && family !== 'write') return undefined;
  return { kind: family === 'read' ? 'read' : 'edit', patterns: [pattern ?? '**'] };
}
