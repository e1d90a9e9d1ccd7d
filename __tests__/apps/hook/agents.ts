// Each harness's side of its hook, as observed in the real ones (Cursor's is as documented): the
// command that it finds in the project, the payload that it sends, and what it makes of the answer.
import { spawnSync } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { ENVIRONMENT, repository } from '../../support/repository.js';
import { ask, deny, listing } from '../../support/policies.js';

export const GUARDED = ['claude', 'codex', 'cursor', 'opencode', 'gemini', 'copilot'];

export const RULES = [
  deny({ command: ['git', 'push', '--force'], reason: 'Force pushes rewrite shared history' }),
  deny({ read: ['.env', 'secrets/**'] }),
  ask({ command: ['terraform', 'apply'] }),
  deny({ mcp: 'git.hub:delete_*' }),
  deny({ edit: ['infra/prod/'] }),
].join('');

export const policy = (harnesses = GUARDED, rules = RULES, guard = 'true') =>
  `${listing(...harnesses)}guard = ${guard}\n${rules}`;

export function guardedProject(text = policy(), files = {}) {
  const project = repository({ 'checkrein.toml': text, ...files });
  project.sync();
  return project;
}

const patchOf = (path) => `*** Begin Patch\n*** Update File: ${path}\n@@\n-a\n+b\n*** End Patch\n`;
const lastCommand = (groups) => groups.at(-1).hooks[0].command;
const parsed = (text) => (text.trim().startsWith('{') ? JSON.parse(text) : {});
const outcome = (decision, message) => ({ decision: decision ?? 'pass', message });
const claudeStyle = ({ status, stdout, stderr }) => {
  if (status === 2 && stderr.trim()) return outcome('deny', stderr);
  const answer = status === 0 ? parsed(stdout).hookSpecificOutput : undefined;
  return outcome(answer?.permissionDecision, answer?.permissionDecisionReason);
};

export const AGENTS = {
  claude: {
    command: (project) => lastCommand(project.json('.claude/settings.json').hooks.PreToolUse),
    env: (root) => ({ CLAUDE_PROJECT_DIR: root }),
    tools: {
      command: (command) => ['Bash', { command }],
      read: (path) => ['Read', { file_path: path }],
      search: (path) => ['Grep', { pattern: 'x', path }],
      edit: (path) => ['Edit', { file_path: path, old_string: 'a', new_string: 'b' }],
      mcp: (name, tool) => [
        `mcp__${name.replace('.', '_')}__${tool}`,
        {},
        { mcp_server: { name } },
      ],
    },
    payload: (tool_name, tool_input, cwd) => ({
      hook_event_name: 'PreToolUse',
      tool_use_id: 't',
      cwd,
      tool_name,
      tool_input,
    }),
    outcome: claudeStyle,
  },

  codex: {
    command: (project) => lastCommand(project.json('.codex/hooks.json').hooks.PreToolUse),
    tools: {
      command: (command) => ['Bash', { command }],
      read: (path) => ['view_image', { path }],
      edit: (path) => ['apply_patch', { command: patchOf(path) }],
      mcp: (name, tool) => [`mcp__${name.replace(/\W/g, '_')}__${tool}`, {}],
    },
    payload: (tool_name, tool_input, cwd) => ({
      hook_event_name: 'PreToolUse',
      permission_mode: 'default',
      cwd,
      tool_name,
      tool_input,
    }),
    outcome(result) {
      // An ask, or any further key, makes the hook count as failed, and the call runs.
      const answer = claudeStyle(result);
      const isValid =
        answer.decision === 'deny' &&
        answer.message &&
        Object.keys(parsed(result.stdout)).length < 2;
      return isValid ? answer : outcome('pass', undefined);
    },
  },

  cursor: {
    command: (project) => project.json('.cursor/hooks.json').hooks.preToolUse.at(-1).command,
    tools: {
      command: (command) => ['Shell', { command, cwd: '' }],
      read: (path) => ['Read', { file_path: path }],
      search: (path) => ['Grep', { pattern: 'x', file_path: path }],
      edit: (path) => ['Write', { file_path: path }],
      mcp: (name, tool) => [
        tool,
        '{}',
        { hook_event_name: 'beforeMCPExecution', mcp_server_name: name },
      ],
    },
    payload: (tool_name, tool_input, cwd) => ({
      hook_event_name: 'preToolUse',
      cursor_version: '3',
      cwd,
      tool_name,
      tool_input,
    }),
    outcome({ status, stdout, stderr }) {
      const { permission, user_message } = parsed(stdout);
      return outcome(
        status === 0 && permission === 'allow' ? 'pass' : 'deny',
        user_message ?? stderr,
      );
    },
  },

  opencode: {
    command(project) {
      const plugin = pathToFileURL(project.at('.opencode/plugins/checkrein.js')).href;
      const host = `const { tool, args, cwd } = JSON.parse(fs.readFileSync(0)) ?? {};
        import("data:text/javascript," + encodeURIComponent(fs.readFileSync(new URL("${plugin}"), "utf8").replace("../../", new URL("../../", "${plugin}"))))
          .then(({ CheckreinGuard }) => CheckreinGuard({ directory: cwd }))
          .then((hooks) => hooks["tool.execute.before"]({ tool }, { args }).catch((error) => console.log(error.message)))`;
      return `'${process.execPath}' -e '${host}'`;
    },
    tools: {
      command: (command) => ['bash', { command }],
      read: (path) => ['read', { filePath: path }],
      search: (path) => ['grep', { pattern: 'x', path }],
      edit: (path) => ['edit', { filePath: path }],
      mcp: (name, tool) => [`${name.replace('.', '_')}_${tool}`, {}],
    },
    payload: (tool, args, cwd) => ({ tool, args, cwd }),
    outcome: ({ stdout }) => outcome(stdout ? 'deny' : 'pass', stdout),
  },

  gemini: {
    command: (project) => lastCommand(project.json('.gemini/settings.json').hooks.BeforeTool),
    env: (root) => ({ GEMINI_PROJECT_DIR: root }),
    tools: {
      command: (command) => ['run_shell_command', { command }],
      read: (path) => ['read_file', { file_path: path }],
      search: (path) => ['grep_search', { pattern: 'x', dir_path: path }],
      edit: (path) => ['replace', { file_path: path }],
      mcp: (name, tool) => [
        `mcp_${name}_${tool}`,
        {},
        { mcp_context: { server_name: name, tool_name: tool } },
      ],
    },
    payload: (tool_name, tool_input, cwd) => ({
      hook_event_name: 'BeforeTool',
      cwd,
      tool_name,
      tool_input,
    }),
    outcome({ status, stdout, stderr }) {
      if (status === 2 && stderr.trim()) return outcome('deny', stderr);
      const { decision, reason } = status === 0 ? parsed(stdout) : {};
      return outcome(decision, reason);
    },
  },

  copilot: {
    command: (project) => project.json('.github/hooks/checkrein.json').hooks.preToolUse[0].bash,
    tools: {
      command: (command) => ['bash', { command }],
      read: (path) => ['view', { path }],
      search: (path) => ['grep', { pattern: 'x', paths: [path] }],
      edit: (path) => ['apply_patch', patchOf(path)],
      mcp: (name, tool) => [`${name.replace('.', '-')}-${tool}`, {}],
    },
    payload: (toolName, toolArgs, cwd) => ({ timestamp: 1, cwd, toolName, toolArgs }),
    outcome({ status, stdout }) {
      const { permissionDecision, permissionDecisionReason } = parsed(stdout);
      return outcome(status === 0 ? permissionDecision : 'deny', permissionDecisionReason);
    },
  },
};

/** Runs the command that is registered for a harness, as that harness would. */
export function runHook(project, harness, payload, { env = {}, from = project.root } = {}) {
  const agent = AGENTS[harness];
  return spawnSync('/bin/sh', ['-c', agent.command(project)], {
    cwd: from,
    env: { ...ENVIRONMENT, ...agent.env?.(project.root), ...env },
    input: typeof payload === 'string' ? payload : JSON.stringify(payload),
    encoding: 'utf8',
  });
}

export function payloadFor(harness, [kind, ...values], cwd) {
  const { tools, payload } = AGENTS[harness];
  const [tool, input, extra] = kind === 'tool' ? values : tools[kind](...values);
  return { ...payload(tool, input, cwd), ...extra };
}

/** What becomes of a call such as `['command', 'ls']` or `['tool', NAME, INPUT]`. */
export function attempt(project, harness, call, options = {}) {
  const payload = payloadFor(harness, call, options.cwd ?? project.root);
  return AGENTS[harness].outcome(runHook(project, harness, payload, options));
}
