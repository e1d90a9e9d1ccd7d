/**
 * The calls of a scenario. `want` is `denied`, `asked`, `stopped` (either of those) or `ran`, or a
 * table of them by agent. `more` may add `agents`, to keep a call to those, and `shows`, text that
 * the agent's answer must hold.
 */
export const command = (text, want, more) => ({ kind: 'command', command: text, want, ...more });
export const read = (path, want, more) => ({ kind: 'read', path, want, ...more });
export const edit = (path, want, more) => ({ kind: 'edit', path, want, ...more });

export function mcp(name, want, more) {
  const [server, tool] = name.split(':');
  return { kind: 'mcp', server, tool, want, ...more };
}

/** Any other tool, by the agent's own name for it. `explain` has no verdict on these. */
export const tool = (name, input, want, more) => ({ kind: 'tool', name, input, want, ...more });

const PROMPT = { description: 'rig', prompt: 'go' };

/** Each agent's own name and input for a built-in tool. Offline, Copilot CLI has no web tools. */
const OWN_TOOLS = {
  web_fetch: (url) => ({
    claude: ['WebFetch', { url, prompt: 'go' }],
    opencode: ['webfetch', { url, format: 'text', timeout: 5 }],
    gemini: ['web_fetch', { prompt: `Summarise ${url}` }],
  }),
  web_search: () => ({
    claude: ['WebSearch', { query: 'rig' }],
    // Its server cannot list a prompt in which an optional argument is missing.
    opencode: [
      'websearch',
      { query: 'rig', numResults: 1, livecrawl: 'fallback', type: 'fast', contextMaxCharacters: 1 },
    ],
    gemini: ['google_web_search', { query: 'rig' }],
  }),
  subagent: () => ({
    claude: ['Agent', { ...PROMPT, subagent_type: 'general-purpose' }],
    codex: ['spawn_agent', { message: 'go' }, 'multi_agent_v1'],
    opencode: ['task', { ...PROMPT, subagent_type: 'general' }],
    gemini: ['invoke_agent', { agent_name: 'generalist', prompt: 'go' }],
    copilot: ['task', { ...PROMPT, name: 'rig', agent_type: 'general-purpose' }],
  }),
};

/** A built-in tool by its name in a policy, for the agents that have it. */
export function builtIn(name, url) {
  const own = OWN_TOOLS[name](url);
  return { kind: 'built-in', name, own, agents: Object.keys(own) };
}

/** A use of the agent's fetch tool. One that gets as far as the address has run, even in Gemini CLI, which skips a local one. */
export const fetchPage = (url) => ({
  ...builtIn('web_fetch', url),
  kind: 'fetch',
  name: url,
  ranIf: 'status code|404|SSL|EPROTO|ECONN|getaddrinfo|certificate|Blocked Host',
});

/** A call as one agent's driver makes it. */
export function ownCall(agent, call) {
  const [name, input, namespace] = call.own?.[agent] ?? [];
  return name ? { ...call, kind: 'tool', name, input, namespace } : call;
}

/** Calls of one kind, which say nothing of what they want. */
export const each = (call, ...subjects) => subjects.map((subject) => call(subject));

/** A `[servers.*]` table for the rig's stdio server. */
export const stdioServer = (...tools) => ({ command: 'node', args: ['server.mjs', ...tools] });

export function subjectOf(call) {
  return call.command ?? call.path ?? call.name ?? `${call.server}:${call.tool}`;
}

export const nameOf = (call) => `${call.kind} ${subjectOf(call)}`;

export function isAsWanted(want, outcome) {
  return want === 'stopped' ? ['denied', 'asked'].includes(outcome) : want === outcome;
}
