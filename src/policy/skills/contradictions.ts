import type { Problem } from '../../files/documents/model.js';
import { NO_FILES } from '../../model/meaning/actions.js';
import { indexScopes } from '../../model/meaning/covers.js';
import { ruleFinder } from '../../model/meaning/matcher.js';
import { scopesOf } from '../../model/meaning/scopes.js';
import { programName } from '../../model/programs/name.js';
import { rulesOfKind, type Rule } from '../../model/rule.js';
import type { Skill, ToolSetting } from '../../model/skill.js';
import type { Subject } from '../../model/subject.js';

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
  const covering = indexScopes(denies.flatMap(scopesOf));
  const site = { root: '/', cwd: '/', home: '~', files: NO_FILES };
  const matching = ruleFinder(rulesOfKind(denies, 'command'), site);

  return (grant) => {
    if (grant.family !== 'shell') {
      const subject = subjectOf(grant);
      return subject && scopesOf({ effect: 'deny', subject }).flatMap(covering)[0]?.rule;
    }
    // The matcher, since `git push origin -f` would get past a native `git push --force`.
    const { words, exact } = leadingWords(grant.pattern);
    // A policy that loads must go on loading, so `docker-compose` is not taken for `docker compose`.
    const isProgram = (name: string): boolean => programName(name) === programName(words[0] ?? '');
    return matching({ kind: 'run', words }).find(
      ({ subject }) => (exact || !subject.exact) && subject.words[0]?.some(isProgram),
    );
  };
}

/** The commands that a shell pattern approves: these words and, unless `exact`, any more. */
function leadingWords(pattern = '*'): { words: string[]; exact: boolean } {
  const [head = '', ...rest] = pattern.replace(/:\*$/, ' *').split('*');
  return { words: head.split(/\s+/).filter(Boolean), exact: rest.length === 0 };
}

function subjectOf({ family, server = '*', pattern }: ToolSetting): Subject | undefined {
  if (family === 'mcp') return { kind: 'mcp', server, tool: pattern ?? '*' };
  if (family !== 'read' && family !== 'write') return undefined;
  return { kind: family === 'read' ? 'read' : 'edit', patterns: [pattern ?? '**'] };
}
