import * as z from 'zod/mini';
import { ACCEPT, DAY } from '../../src/policy/tables/acceptances.js';
import { CONTRACT } from '../../src/policy/tables/contracts.js';
import { NATIVE_HOOK, PORTABLE_HOOK } from '../../src/policy/tables/hooks.js';
import { SELECTORS } from '../../src/model/policy.js';
import { FROM_ENV } from '../../src/policy/tables/references.js';
import { POLICY, RULE, SUBJECT_KEYS } from '../../src/policy/tables/rules.js';
import { SERVER } from '../../src/policy/tables/servers.js';
import { SHARED_INCLUDE } from '../../src/policy/includes/shared-source.js';
import { CHECKREIN_FILE } from '../../src/policy/tables/top-level.js';
import { FLOOR } from '../../src/policy/tables/floor.js';
import { LOCKDOWN } from '../../src/policy/tables/protections.js';

function schemaOf(type) {
  const { $schema: _, ...schema } = z.toJSONSchema(type, {
    target: 'draft-7',
    unrepresentable: 'any',
  });
  return schema;
}

/** The loader reads nested tables one by one, so `nested` says what lies below such a field. */
function table({ fields }, nested = {}) {
  const entries = Object.entries(fields);
  const required = entries.filter(([, field]) => field.required).map(([key]) => key);
  const properties = entries.map(([key, { description, schema }]) => [
    key,
    { description, ...(nested[key] ?? schemaOf(schema)) },
  ]);
  return {
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(required.length > 0 && { required }),
    additionalProperties: false,
  };
}

const listOf = (items) => ({ type: 'array', items });
const byName = (additionalProperties) => ({ type: 'object', additionalProperties });
const having = (keys) => keys.map((key) => ({ required: [key] }));
const defined = (name) => ({ $ref: `#/definitions/${name}` });

/** The JSON Schema of `checkrein.toml`, made from the forms that the loader reads by. */
export function policySchema() {
  const settings = byName(defined('setting'));
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'checkrein.toml',
    description: 'What coding agents must not do, and which MCP servers they get.',
    ...table(CHECKREIN_FILE, {
      include: listOf({ anyOf: [{ type: 'string' }, defined('sharedPolicy')] }),
      policy: table(POLICY, { rules: listOf(defined('rule')) }),
      lockdown: table(LOCKDOWN),
      floor: table(FLOOR),
      servers: byName(defined('server')),
      hooks: listOf({ oneOf: [defined('hook'), defined('nativeHook')] }),
      contracts: byName(defined('contract')),
      accept: listOf(defined('exception')),
    }),
    definitions: {
      sharedPolicy: table(SHARED_INCLUDE),
      rule: { ...table(RULE), oneOf: having(SUBJECT_KEYS) },
      server: {
        ...table(SERVER, { env: settings, headers: settings }),
        anyOf: having(['command', 'url']),
      },
      setting: { anyOf: [{ type: 'string' }, table(FROM_ENV)] },
      hook: table(PORTABLE_HOOK),
      nativeHook: table(NATIVE_HOOK, { native: byName({ type: 'array' }) }),
      contract: table(CONTRACT),
      exception: { ...table(ACCEPT, { until: schemaOf(DAY) }), anyOf: having(SELECTORS) },
    },
  };
}
