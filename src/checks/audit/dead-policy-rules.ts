import type { RuleFault } from '../../harnesses/common/audit/model.js';
import type { Rule } from '../../model/rule.js';
import type { Draft } from '../check.js';

/** What other tools read as syntax, and a policy's pattern takes as part of a file's name. */
const LITERAL_SYNTAX = [
  {
    pattern: /\{[^{},]*,[^{}]*\}/,
    fault: 'braces are not expanded',
    repair: 'List each alternative as a pattern of its own.',
  },
  {
    pattern: /^!/,
    fault: 'a leading `!` makes no exception',
    repair: 'Move that pattern to `except`, without its `!`.',
  },
];

/** A rule of the policy that loads, and never matches what its author had in mind. */
export function deadPolicyRule({ name, subject, origin }: Rule): Draft[] {
  const about = { at: origin, rule: name };
  if (subject.kind === 'command') {
    const { words, fedBy = [] } = subject;
    const fault = [...fedBy, words]
      .map((one) => commandsAsChoices(one) ?? splitText(one) ?? shellSyntax(one))
      .find(Boolean);
    if (!fault) return [];
    const message = `In the rule \`${name}\`, ${fault.why}.`;
    return [{ ...about, message, repair: fault.repair, since: '1.1.0' }];
  }
  if (subject.kind !== 'read' && subject.kind !== 'edit') return [];
  return LITERAL_SYNTAX.filter(({ pattern }) =>
    subject.patterns.some((path) => pattern.test(path)),
  ).map(({ fault, repair }) => ({
    ...about,
    message: `In the rule \`${name}\`, ${fault}: the pattern matches only a name that holds those very characters.`,
    repair,
  }));
}

const HAS_SUBCOMMANDS =
  /^(?:git|gh|npm|pnpm|yarn|bun|cargo|gem|twine|poetry|uv|pip3?|docker|podman|kubectl|oc|helm|terraform|tofu|terragrunt|pulumi|aws|gcloud|az|go|dotnet|mvn|gradle|make|rm)$/;
/** Options, and subcommands that are no program's name. */
const NO_PROGRAM =
  /^(?:-.*|(?:un)?publish|push|pull|upload|apply|destroy|delete|deploy|commit|rebase|release|prune|uninstall|checkout|clean|run)$/;

/** `[["npm", "publish"], ["twine", "upload"]]`, meant as two commands. */
function commandsAsChoices(words: string[][]): RuleFault | undefined {
  const [[program = '', ...others] = [], ...rest] = words;
  if (others.length === 0) return undefined;
  const startsAgain = rest.some(
    ([first = '', ...more]) =>
      more.length > 0 && (first === program || HAS_SUBCOMMANDS.test(first)),
  );
  const isCommand =
    others.some((word) => NO_PROGRAM.test(word)) ||
    (startsAgain && HAS_SUBCOMMANDS.test(program) && !HAS_SUBCOMMANDS.test(others[0] ?? ''));
  if (!isCommand) return undefined;

  const meant = [program, ...others];
  const outcome =
    rest.length > 0 ? `\`${meant.join(' ')}\` runs` : `it stops every \`${program}\` command`;
  return {
    why: `a nested list gives alternatives for one word, not a whole command, so ${outcome}`,
    repair: `Write a rule for each command, as in \`command = ${JSON.stringify(meant).replaceAll('","', '", "')}\`.`,
  };
}

const DATABASE_CLIENT =
  /^(?:psql|pgcli|mysql|mycli|mariadb|sqlite3?|sqlcmd|duckdb|clickhouse-client|cqlsh|snowsql)$/;
const SQL_VERB = /^(?:DROP|TRUNCATE|DELETE|ALTER|UPDATE|INSERT|GRANT)$/i;
const SQL_PHRASE =
  /(?:^| )(?:(?:DROP|TRUNCATE|ALTER) (?:TABLE|DATABASE|SCHEMA|INDEX)|DELETE FROM)\b/;

/** A statement or a script is one argument, however many words it has. */
function splitText(words: string[][]): RuleFault | undefined {
  const [programs = [], ...rest] = words;
  const line = words.map(([word]) => word).join(' ');
  const isSql = programs.some((program) => DATABASE_CLIENT.test(program))
    ? rest.flat().some((word) => SQL_VERB.test(word))
    : SQL_PHRASE.test(line);
  if (isSql) {
    return {
      why: 'a statement of SQL is one argument, which equals none of these words, so it runs',
      repair:
        'Name only the database client, and add the statement, as in `containing = ["drop table"]`.',
    };
  }
  if (!/^(?:ba|z)?sh -l?c \S+ \S/.test(line)) return undefined;
  return {
    why: "a shell's script is one argument, which equals none of these words, so it runs",
    repair: 'Name the inner command alone. The guard finds it inside a script.',
  };
}

const OPERATOR = /^(?:&&|\|\||&|;|\d?>>?.*|<.*)$|\w;$|^\w+(?:\|\w+)+$/;
const QUOTED = /^(["']).*\1$|^["']\w/;

function shellSyntax(words: string[][]): RuleFault | undefined {
  // These programs take such text as an argument of their own.
  const takesText = words[0]?.some(
    (word) => /^(?:find|grep|sed|awk|jq|tmux)$/.test(word) || DATABASE_CLIENT.test(word),
  );
  const word = words.flat().find((one) => QUOTED.test(one) || (!takesText && OPERATOR.test(one)));
  if (word === undefined) return undefined;
  if (/^\w+\|/.test(word)) {
    return {
      why: `\`${word}\` is matched as one word, so the command runs`,
      repair: `Nest a list for the choices: \`["${word.replaceAll('|', '", "')}"]\`.`,
    };
  }
  const bare = word.replace(/^["']|["';]$/g, '');
  return {
    why: `\`${word}\` holds shell syntax, which is gone before a command's words are compared, so the command runs`,
    repair:
      /^[\w-]/.test(bare) && !bare.includes('>')
        ? `Write \`"${bare}"\`.`
        : 'Write a rule for each command, and an `edit` rule for a file that is written.',
  };
}
