import { stringsOf, valueAt } from '../../files/documents/value.js';
import { pathCalls } from '../common/access/calls.js';
import type { AccessDialect, CallKind, Permit } from '../common/access/model.js';
import { serverLayers, startedServers } from '../common/access/servers.js';
import { SETTINGS } from './files.js';
import { modernise } from './servers.js';

// `agent.tool_permissions` counts in a user's settings only.
export const access: AccessDialect = {
  powers(context) {
    const denied = (key: string, kind: CallKind): Permit[] =>
      stringsOf(valueAt(context.files.value(SETTINGS), [key])).map((glob, index) => ({
        ...pathCalls(kind, glob),
        effect: 'deny',
        spelling: `${key}: ${glob}`,
        at: { file: SETTINGS, path: [key, index] },
      }));
    const entries = serverLayers(context).map((one) => ({ ...one, value: modernise(one.value) }));
    return {
      permits: {
        ignored: [...denied('private_files', 'read'), ...denied('read_only_files', 'edit')],
      },
      servers: startedServers(context, [], entries),
    };
  },
};
