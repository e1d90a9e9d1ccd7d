import Sequencer from '@jest/test-sequencer';

/** These start many processes. */
const SLOW = /\/__tests__\/(?:packaging|apps\/(?:action|hook|mcp)|plan\/sync)\//;

/** Until it has timed a file, Jest goes by its size, and a short, slow one would end the run alone. */
export default class extends Sequencer {
  sort(tests) {
    return super.sort(tests).toSorted((a, b) => SLOW.test(b.path) - SLOW.test(a.path));
  }
}
