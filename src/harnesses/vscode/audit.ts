import { valueAt } from '../../files/documents/value.js';
import { blanketAllow, ignoredKeys, settingSwitches } from '../common/audit/keys.js';
import type { Audit } from '../common/audit/model.js';
import { MCP_JSON, SETTINGS, TERMINAL_SETTING } from './files.js';

const APPROVES_ALL = ['chat.tools.global.autoApprove', 'chat.tools.autoApprove'].map((key) => ({
  path: [key],
  when: [true],
  does: 'asks for every tool to run without a prompt',
}));

const ANY_COMMAND = ['/.*/', '/.+/', '/^.*$/'];

export const audit: Audit = {
  switches({ files }) {
    const settings = files.value(SETTINGS);
    return [
      ...settingSwitches(SETTINGS, settings, APPROVES_ALL),
      ...ANY_COMMAND.map((key) => [TERMINAL_SETTING, key])
        .filter((path) => valueAt(settings, path) === true)
        .map((path) => blanketAllow(SETTINGS, path, 'any command')),
    ];
  },

  lostServers: ({ files }) =>
    ignoredKeys(MCP_JSON, files.value(MCP_JSON), [['mcpServers']], 'Write `servers`.'),

  // Its predefined variables are all in camel case, and the rest have a prefix such as `input:`.
  placeholders: /^\$\{(?:[a-z][A-Za-z]*|(?:input|config|command|workspaceFolder):.*)\}$/,
};
