import fs from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv';
import { ROOT } from '../repository.js';

const described = JSON.parse(
  fs.readFileSync(path.join(ROOT, 'fixtures/github/requests.json'), 'utf8'),
);

/** OpenAPI allows `nullable` with no `type` beside it, and Ajv does not. */
function toJsonSchema(schema) {
  return JSON.parse(JSON.stringify(schema), (_, value) => {
    if (value?.nullable !== true || value.type) return value;
    return { anyOf: [{ ...value, nullable: undefined }, { type: 'null' }] };
  });
}

const bodies = new Ajv({ strict: false, validateFormats: false });
const queries = new Ajv({ strict: false, validateFormats: false, coerceTypes: true });

/** The operation that a request is for, with its path parameters. */
export function matchOperation(method, pathname) {
  for (const [id, operation] of Object.entries(described)) {
    const pattern = new RegExp(`^${operation.path.replace(/\{(\w+)\}/g, '(?<$1>[^/]+)')}$`);
    const match = operation.method === method && pattern.exec(pathname);
    if (!match) continue;
    const pairs = Object.entries(match.groups ?? {});
    return { id, params: Object.fromEntries(pairs.map(([k, v]) => [k, decodeURIComponent(v)])) };
  }
  return undefined;
}

/** How a request departs from GitHub's description. GitHub would ignore an unknown field; we do not. */
export function violationsOf(id, query, body) {
  const operation = described[id];
  const closed = { additionalProperties: false };
  const checks = [[queries, { type: 'object', properties: operation.query, ...closed }, query]];
  if (operation.body) {
    const schema = { ...toJsonSchema(operation.body), ...(operation.body.properties && closed) };
    checks.push([bodies, schema, body]);
  }
  return checks.flatMap(([ajv, schema, value], index) => {
    const key = `${id}/${index}`;
    if (!ajv.getSchema(key)) ajv.addSchema(schema, key);
    return ajv.validate(key, value) ? [] : [`${id}: ${ajv.errorsText()}`];
  });
}
