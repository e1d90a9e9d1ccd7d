import { parse, type SyntaxNode } from 'unbash';
import type { NameTable } from '../../lib/collections/name-table.js';
import { startsWith } from '../../model/meaning/commands.js';
import { withPlainPunctuation } from '../../model/meaning/matcher.js';
import type { GuardAdapter } from '../../guard/adapter.js';
import {
  builtInTool,
  callsOfTool,
  fileTool,
  hookSpecificOutput,
  optionalText,
  patchTool,
  shellTool,
  SYSTEM_SHELL,
  type ToolReader,
} from '../../guard/payload.js';
import { plainText, RAN } from '../../guard/mask/plain-text.js';

/** Bare text and quoted text in which the shell has nothing to expand. */
const PLAIN_WORD = /^(?!=)(?:[\w@%+=:,./-]|'[^']*'|"[^"$`\\]*")+$/;

const RAN_WITHOUT_CODE = `${RAN} Its exit code is not known: add \`; echo $?\` to see it.`;

const TOOLS: NameTable<ToolReader> = {
  Bash: shellTool(SYSTEM_SHELL, 'workdir'),
  apply_patch: patchTool('command input patch'),
  view_image: fileTool('read', 'path'),
  'spawn_agent Agent': builtInTool('subagent'),
};

export const adapter: GuardAdapter = {
  id: 'codex',

  read: (payload, rulebook) => ({
    calls: callsOfTool(payload, TOOLS, rulebook),
    cwd: optionalText(payload, 'cwd'),
    skipsPrompts: payload.permission_mode === 'bypassPermissions',
  }),

  canAsk: () => false,

  promptsNatively({ rule: { subject }, call, action }, { rulebook, skipsPrompts }) {
    if (subject.kind === 'mcp' && action.kind === 'mcp') {
      // With prompts off, a command rule refuses, but a tool that should prompt simply runs.
      const server = withPlainPunctuation(action.server);
      const isDeclared = rulebook.servers.some((name) => withPlainPunctuation(name) === server);
      return !skipsPrompts && (isDeclared || !subject.server.includes('*'));
    }
    if (subject.kind !== 'command' || action.kind !== 'run' || call.kind !== 'command')
      return false;
    return (
      action.typed !== undefined && startsWith(action.words, subject) && isPlainScript(call.script)
    );
  },

  results: {
    read: ({ tool_response, tool_input }) => ({ result: tool_response, input: tool_input }),
    replace: (result, { tool_name: tool }) => ({
      decision: 'block',
      reason: `${tool === 'Bash' ? RAN_WITHOUT_CODE : RAN}\n${plainText(result)}`,
    }),
  },

  // Codex takes any other answer for a failed hook, and lets the call run.
  reply: (answer) =>
    answer.decision === 'pass' ? '' : JSON.stringify(hookSpecificOutput('deny', answer.message)),
};

/** Codex applies its rules only to a script made of plain commands, chained or piped. */
function isPlainScript(script: string): boolean {
  const outsideQuotes = script.replace(/'[^']*'|"[^"]*"/g, '');
  return !/[#\\]/.test(outsideQuotes) && parse(script).commands.every(isPlain);
}

function isPlain(node: SyntaxNode): boolean {
  switch (node.type) {
    case 'Statement':
      return !node.background && isPlain(node.command);
    case 'Pipeline':
      return (
        node.prefixes.length === 0 && !node.operators.includes('|&') && node.commands.every(isPlain)
      );
    case 'AndOr':
      return node.commands.every(isPlain);
    case 'Command':
      return (
        node.prefix.length === 0 &&
        /^(?!(?:export|declare|typeset|local|readonly|unset)$)[\w./-]+$/.test(
          node.name?.text ?? '',
        ) &&
        node.suffix.every(isPlain)
      );
    default:
      return node.type === 'Word' && PLAIN_WORD.test(node.text);
  }
}
