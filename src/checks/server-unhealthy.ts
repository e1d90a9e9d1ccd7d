import type { Check } from './check.js';

// Finding it means starting the servers, which `check` never does. See mcp/doctor.ts.
export const serverUnhealthy: Check = {
  severity: 'error',
  summary: 'An MCP server did not complete the handshake.',
  help:
    'A server can be declared correctly and still not start: its program is missing, a variable ' +
    'is unset, or its address has moved. The agent then carries on without its tools.\n\n' +
    "Only `checkrein mcp doctor` and the Action's `probe` input look for this, because they run " +
    'the servers. A server that asks for a login is not unhealthy. Run `checkrein mcp doctor NAME` ' +
    'to see the last lines that the server printed.',
};
