import { hookLaunches } from '../common/access/launches.js';
import type { AccessDialect } from '../common/access/model.js';
import { startedServers, WORKING_FOLDER } from '../common/access/servers.js';
import { nativeHooks } from '../common/hooks/reading.js';

export const access: AccessDialect = {
  powers: (context) => ({
    launches: hookLaunches(nativeHooks(context.files)),
    servers: startedServers(context, [WORKING_FOLDER]),
  }),
};
