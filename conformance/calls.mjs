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
