/** Pieces of `checkrein.toml`, for tests to put together. */

export const listing = (...harnesses) => `harnesses = ${JSON.stringify(harnesses)}\n`;

const pairs = (fields) =>
  Object.entries(fields)
    .map(([key, value]) => `${key} = ${inline(value)}\n`)
    .join('');

function inline(value) {
  if (Array.isArray(value) || typeof value !== 'object') return JSON.stringify(value);
  const members = Object.entries(value).map(
    ([key, item]) => `${JSON.stringify(key)} = ${inline(item)}`,
  );
  return `{ ${members.join(', ')} }`;
}

export const deny = (fields) => `\n[[policy.rules]]\n${pairs({ effect: 'deny', ...fields })}`;
export const ask = (fields) => `\n[[policy.rules]]\n${pairs({ effect: 'ask', ...fields })}`;
export const server = (name, fields) => `\n[servers.${JSON.stringify(name)}]\n${pairs(fields)}`;
export const accept = (fields) => `\n[[accept]]\n${pairs({ reason: 'Reviewed.', ...fields })}`;

export const NO_FORCE_PUSH = deny({ command: ['git', 'push', '--force'] });

export const FOUR_RULES = [
  NO_FORCE_PUSH,
  deny({ read: ['.env', 'secrets/**'] }),
  ask({ command: ['terraform', 'apply'] }),
  deny({ mcp: 'github:delete_*' }),
].join('');
