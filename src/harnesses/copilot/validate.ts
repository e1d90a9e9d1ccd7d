import { fields, list, mapOf, satisfying, table, validator } from '../common/validation.js';

/** A malformed entry among good ones costs only itself. */
export const validateHooks = validator(
  fields({ version: satisfying('`1`', (value) => value === 1), hooks: mapOf(list) }),
);

/** Without `mcpServers`, the whole file is taken for a table of servers. */
export const validateMcpJson = validator(fields({ mcpServers: table }));
