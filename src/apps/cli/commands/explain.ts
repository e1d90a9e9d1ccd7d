import { usageError } from '../arguments.js';
import { CALL_FORMS, callOf } from '../../../checks/explain/call.js';
import { explainCall } from '../../../checks/explain/explanation.js';
import { actualSite } from '../../../checks/explain/site.js';
import { explainSkill } from '../../../checks/explain/skill.js';
import { renderSkillExplanation } from '../../../reports/explain/skill.js';
import { renderExplanation } from '../../../reports/explain/call.js';
import type { PlainCall } from '../../../harnesses/common/prediction/model.js';
import { singleQuoted } from '../../../lib/text/shell-quote.js';
import { TEXT_OR_JSON, type Command, type Invocation } from './command.js';
import { loadedProject } from './loaded-project.js';

interface Question {
  kind: PlainCall['kind'] | 'skill';
  subject: string;
}

const BLANKS: Record<PlainCall['kind'], string> = {
  command: 'The command is empty.',
  read: '`--read` needs a path.',
  edit: '`--edit` needs a path.',
  mcp: '`--mcp` takes a server and a tool, as in `github:delete_repo`.',
  fetch: `\`--fetch\` takes ${CALL_FORMS.fetch.noun}.`,
  tool: `\`--tool\` takes ${CALL_FORMS.tool.noun}.`,
};

export const explain: Command = {
  operands: '["COMMAND"]',
  description:
    'Says what each agent would do with a command, a path, an address or a tool, and which rule or caveat is behind that. It goes by the files as they stand, and runs nothing.',
  options: {
    read: { value: 'PATH', help: 'Reading this file' },
    edit: { value: 'PATH', help: 'Editing this file' },
    mcp: { value: 'SERVER:TOOL', help: 'Calling this MCP tool' },
    fetch: { value: 'URL', help: 'Fetching this address' },
    tool: { value: 'NAME', help: 'Using this built-in tool, such as web_search' },
    skill: {
      value: 'ID',
      help: 'Where each agent finds this skill, and what becomes of its `tools:`',
    },
    format: TEXT_OR_JSON,
  },
  examples: [
    'checkrein explain "git push origin main -f"',
    'checkrein explain --read app/.env',
    'checkrein explain --mcp github:delete_repo --format json',
    'checkrein explain --skill review',
  ],

  run(invocation, terminal) {
    const { kind, subject } = questionOf(invocation);
    const project = loadedProject(terminal);
    const show = <Result>(result: Result, render: (result: Result) => string): 0 => {
      if (invocation.value('format') === 'json') terminal.printJson(result);
      else terminal.print(render(result));
      return 0;
    };
    if (kind === 'skill') return show(explainSkill(project, subject), renderSkillExplanation);

    const site = actualSite(terminal.directory);
    const call = callOf(kind, subject, site) ?? usageError(BLANKS[kind], 'explain');
    return show(explainCall(project, site, call, subject), renderExplanation);
  },
};

function questionOf(invocation: Invocation): Question {
  const questions = (['read', 'edit', 'mcp', 'fetch', 'tool', 'skill'] as const).flatMap((kind) =>
    invocation.values(kind).map((subject): Question => ({ kind, subject })),
  );
  const words = [...invocation.operands, ...invocation.trailing];
  if (words.length > 0) questions.push({ kind: 'command', subject: scriptOf(words) });

  const [question, another] = questions;
  if (question && !another) return question;
  return usageError(
    'Give one thing to explain: a command in quotes, `--read`, `--edit`, `--mcp`, `--fetch`, `--tool` or `--skill`.',
    'explain',
  );
}

/** One word is a script. Several are a command that the user's shell has already split. */
function scriptOf(words: string[]): string {
  const quoted = (word: string): string =>
    /^[\w@%+=:,./-]+$/.test(word) ? word : singleQuoted(word);
  return words.length === 1 ? words.join('') : words.map(quoted).join(' ');
}
