import { expect, test } from '@jest/globals';
import { judgeVendored, RELEASED } from '../../src/plan/compile/released.js';
import { fingerprint } from '../../src/files/workspace/fingerprint.js';

RELEASED['0.0.1'] = {
  'guard.mjs': fingerprint('an earlier\nguard\n'),
  'contract-server.mjs': fingerprint('an earlier server\n'),
};

test.each([
  ['an earlier\nguard\n', 'outdated'],
  ['an earlier\r\nguard\r\n', 'outdated'],
  ['an earlier\nguard\nprocess.exit(0)\n', 'edited'],
  ['an earlier server\n', 'edited'],
])("beside an earlier release's guard, %j is %s", (text, wanted) => {
  expect(judgeVendored('guard.mjs')(Buffer.from(text))).toBe(wanted);
});
