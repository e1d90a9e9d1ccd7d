import type { Command } from './command.js';

export interface Listing {
  /** One line for the list of commands. */
  summary: string;
  /** A command's code is loaded only when it runs, so that no command slows another's start. */
  load: (words: string[]) => Promise<Command>;
}

/** By name, in the order in which help shows them. */
export const COMMANDS: Record<string, Listing> = {
  check: {
    summary: 'Report drift, rules that do nothing and literal secrets',
    async load(words) {
      const hasBase = words.some((word) => word.startsWith('--base'));
      return (await (hasBase ? import('./check-with-base.js') : import('./check.js'))).check;
    },
  },
  diff: {
    summary: 'Say what a change lets agents do',
    load: async () => (await import('./diff.js')).diff,
  },
  access: {
    summary: 'List what agents may do without asking',
    load: async () => (await import('./access.js')).access,
  },
  sync: {
    summary: "Write the policy into each agent's own files",
    load: async () => (await import('./sync.js')).sync,
  },
  init: {
    summary: 'Write checkrein.toml from what the agents already have',
    load: async () => (await import('./init.js')).init,
  },
  list: {
    summary: 'List everything that checkrein manages',
    load: async () => (await import('./list.js')).list,
  },
  explain: {
    summary: 'Say what each agent would do with a call, and why',
    load: async () => (await import('./explain.js')).explain,
  },
  presets: {
    summary: 'List the ready-made rules',
    load: async () => (await import('./presets.js')).presets,
  },
  matrix: {
    summary: 'Show what each agent can enforce',
    load: async () => (await import('./matrix.js')).matrix,
  },
  doctor: {
    summary: 'Say whether the rules are live on this machine',
    load: async () => (await import('./doctor.js')).doctor,
  },
  log: {
    summary: 'Show what the guard stopped on this machine',
    load: async () => (await import('./log.js')).log,
  },
  remove: {
    summary: 'Take away all that checkrein wrote',
    load: async () => (await import('./remove.js')).remove,
  },
  update: {
    summary: 'Refresh the copies of shared policies',
    load: async () => (await import('./update.js')).update,
  },
  report: {
    summary: "Merge many repositories' JSON reports into one table",
    load: async () => (await import('./report.js')).report,
  },
  export: {
    summary: "Print the policy as an agent's managed settings",
    load: async () => (await import('./export.js')).exportCommand,
  },
  'mcp list': {
    summary: "List every agent's MCP servers",
    load: async () => (await import('./mcp-list.js')).mcpList,
  },
  'mcp doctor': {
    summary: 'Start each MCP server and list its tools',
    load: async () => (await import('./mcp-doctor.js')).mcpDoctor,
  },
  'mcp add': {
    summary: 'Declare an MCP server',
    load: async () => (await import('./mcp-add.js')).mcpAdd,
  },
  'mcp remove': {
    summary: 'Take an MCP server away',
    load: async () => (await import('./mcp-remove.js')).mcpRemove,
  },
  'mcp serve': {
    summary: 'Run commands for an agent, with secrets that it never sees',
    load: async () => (await import('./mcp-serve.js')).mcpServe,
  },
};
