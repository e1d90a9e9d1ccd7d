import type { LogEntry } from '../../guard/log.js';
import type { Machine, Obstacle } from '../../harnesses/common/machine.js';
import { groupBy } from '../../lib/collections/group-by.js';
import { counted } from '../../lib/text/plural.js';
import { momentOf, readLog } from '../log/entries.js';

/** What the guard has lately been sent in this project and did not know, as when an agent has changed. */
export function unknownPayloads({ env, project }: Machine): (harness: string) => Obstacle[] {
  const unknown = readLog(env, { project, since: momentOf('7d') }).filter((one) => one.unknown);
  return (harness) => {
    const own = unknown.filter((one) => one.harness === harness).reverse();
    return [...groupBy(own, ({ outcome }) => outcome).values()].map((all) =>
      obstacle(all[0], all.length),
    );
  };
}

function obstacle({ outcome, call, time }: LogEntry, count: number): Obstacle {
  const did = outcome === 'denied' ? 'refused' : 'let through';
  return {
    message: `In the last 7 days the guard ${did} ${counted(count, 'call')} that it does not know. The latest, on ${time.slice(0, 10)}, was ${call}.`,
    repair:
      'Run `checkrein sync` with the latest checkrein. If it goes on, report this message to checkrein.',
    uncertain: true,
  };
}
