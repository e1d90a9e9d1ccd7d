import { valueAt } from '../../files/documents/value.js';
import type { AuditContext, Flaw } from '../common/audit/model.js';
import {
  literalReferences,
  voidSettings,
  type VoidSettings,
} from '../common/audit/void-settings.js';
import { serverEntries } from '../common/servers/tables.js';
import { CONFIG } from './files.js';
import { selectedProfiles } from './profiles.js';
import { servers } from './servers.js';

const IGNORED: VoidSettings[] = [
  {
    paths: [['model_provider'], ['openai_base_url'], ['chatgpt_base_url'], ['notify'], ['otel']],
    why: "is ignored in a project, so each user's own setting holds",
    repair: 'Move it to `~/.codex/config.toml`.',
  },
  {
    paths: [['allowed_approval_policies'], ['allowed_sandbox_modes'], ['allowed_web_search_modes']],
    why: 'is not read from this file, so it restricts nobody',
    repair: "Move it to the organisation's `requirements.toml`.",
  },
];

export function deadSettings({ files }: AuditContext): Flaw[] {
  const config = files.value(CONFIG);
  const kinds = [...IGNORED];

  const proxy = valueAt(config, ['features', 'network_proxy']);
  const profiles = selectedProfiles(config).map((name) => ['permissions', name, 'network']);
  const isOnline = profiles.some((path) => valueAt(config, [...path, 'enabled']) === true);
  if (isOnline && proxy !== true && valueAt(proxy, ['enabled']) !== true) {
    kinds.push({
      paths: profiles.map((path) => [...path, 'domains']),
      why: 'needs `features.network_proxy`, so it does nothing and the network is open',
      repair: 'Add `network_proxy = true` under `[features]`.',
    });
  }
  return voidSettings(files, CONFIG, kinds);
}

/** These hold the name of a variable, and no reference to one. */
const NAMING_KEYS = ['bearer_token_env_var', 'env_vars', 'env_http_headers'];

export function unfilled({ files }: AuditContext): Flaw[] {
  return [
    ...literalReferences(
      files,
      CONFIG,
      ['shell_environment_policy', 'set'],
      () => 'Write the value itself.',
    ),
    ...serverEntries(servers, files).flatMap(({ server, file, path }) =>
      NAMING_KEYS.flatMap((key) =>
        literalReferences(files, file, [...path, key], (name) => `Write \`"${name}"\`.`),
      ).map((flaw) => ({ ...flaw, server })),
    ),
  ];
}
