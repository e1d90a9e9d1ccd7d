import { maskText } from '../../files/secrets/mask.js';
import { code } from '../../lib/output/markdown-text.js';
import { contractServerName } from '../../model/contract.js';
import type { Contract, Policy, Server } from '../../model/policy.js';
import { PRESETS } from '../../model/preset.js';
import type { Rule } from '../../model/rule.js';
import { INDEX_SKILL } from '../../model/skill.js';
import {
  byKind,
  exceptionsOf,
  statedWords,
  wordsLabel,
  type PathKind,
  type PerKind,
  type Subject,
} from '../../model/subject.js';

const FRONTMATTER = `---
name: ${INDEX_SKILL}
description: Lists this project's MCP servers, the commands that need secrets, and what agents must not do here. Read it before using a server or a secret, and when a call is refused.
---`;

/** Past this, a section only says how many more there are: an agent reads the file whole. */
const MOST_LISTED = 200;

/** The SKILL.md that tells an agent what the policy holds. It has no address, argument or header. */
export function indexSkillText({ file, servers, contracts, rules }: Policy): string {
  const section = (title: string, introduction: string, items: string[]): string[] => {
    if (items.length === 0) return [];
    const more = items.length - MOST_LISTED;
    const lines = [...items.slice(0, MOST_LISTED), ...(more > 0 ? [`And ${more} more.`] : [])];
    return [`## ${title}`, introduction, lines.map((line) => `- ${line}`).join('\n')];
  };
  const rulesThat = (effect: Rule['effect']): string[] =>
    rules.filter((rule) => rule.effect === effect && !rule.preset).map(ruleItem);
  const presets = new Set(rules.flatMap(({ preset }) => preset ?? []));

  const parts = [
    FRONTMATTER,
    '# What this project gives and forbids',
    `checkrein generates this file from ${quoted(file)}. Change that one, not this.`,
    ...section(
      'MCP servers',
      'The project declares these servers.',
      servers.filter(({ enabled }) => enabled !== false).map(serverItem),
    ),
    ...section(
      'Commands that need secrets',
      'Run these through their MCP server, which supplies the secrets. Do not look for the values.',
      contracts.map(contractItem),
    ),
    ...section('Forbidden', 'Do not do these, in any spelling.', rulesThat('deny')),
    ...section('Needs approval', 'A person must approve each of these.', rulesThat('ask')),
    ...section(
      'Presets',
      'Each stops calls of one kind, and a refusal names the safe way.',
      [...presets].map((name) => `${quoted(name)}: ${PRESETS[name]}`),
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}

/**
 * Users' text, as a code span. Claude Code runs a span that follows `!` as a shell command, even
 * inside another span, so such a backtick becomes an apostrophe.
 */
function quoted(text: string): string {
  return code(maskText(text).replaceAll('`', "'").replace(/!$/, '! '));
}

function serverItem({ name, transport, harnesses }: Server): string {
  const where = transport === 'stdio' ? 'local' : 'remote';
  return `${quoted(name)} (${where}${harnesses ? `, only in ${harnesses.join(', ')}` : ''})`;
}

function contractItem({ name, commands, extraArgs }: Contract): string {
  const runs = commands.map((words) => quoted(words.join(' '))).join(', ');
  const further = extraArgs ? ', with any further arguments' : '';
  return `${quoted(contractServerName(name))} runs ${runs}${further}`;
}

const DOING: PerKind<string> = {
  command(subject) {
    const { exact, containing } = subject;
    const holding = containing ? ` on text that holds ${allQuoted(containing)}` : '';
    return `Running ${quoted(wordsLabel(statedWords(subject)))}${exact ? ' with no further words' : ''}${holding}`;
  },
  read: (subject) => `Reading ${pathsNamed(subject)}`,
  edit: (subject) =>
    `${subject.deleting ? 'Deleting folders in' : 'Editing'} ${pathsNamed(subject)}`,
  mcp: ({ server, tool }) => `Calling the MCP tool ${quoted(`${server}:${tool}`)}`,
  fetch: ({ hosts }) => `Fetching from ${allQuoted(hosts)}`,
  tool: ({ name }) => `Using the built-in tool for ${quoted(name)}`,
};

function allQuoted(texts: string[]): string {
  return texts.map(quoted).join(', ');
}

function pathsNamed({ patterns, outside }: Subject<PathKind>): string {
  return allQuoted(patterns) + (outside ? ' outside the project and the temporary folder' : '');
}

function ruleItem(rule: Rule): string {
  const exceptions = allQuoted(exceptionsOf(rule.subject));
  const doing = [
    byKind(DOING, rule.subject),
    exceptions && `apart from ${exceptions}`,
    rule.harnesses && `only in ${rule.harnesses.join(', ')}`,
  ]
    .filter(Boolean)
    .join(', ');
  return rule.reason ? `${doing}. Reason: ${quoted(rule.reason)}` : doing;
}
