import { availableParallelism } from 'node:os';

const SUPPORT = '<rootDir>/__tests__/support/jest';

export default {
  roots: ['<rootDir>/__tests__', '<rootDir>/src'],
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.ts$': `${SUPPORT}/transform.mjs` },
  globalSetup: `${SUPPORT}/setup.mjs`,
  testEnvironment: `${SUPPORT}/environment.mjs`,
  testSequencer: `${SUPPORT}/sequencer.mjs`,
  // Jest would leave one core free. The extra worker uses the time in which a test waits for a retry.
  maxWorkers: availableParallelism() + 1,
  // A worker grows with each test file, but a new one has to load and warm up the source again.
  workerIdleMemoryLimit: '700MB',
  // Many tests start real processes, which a busy CI machine slows several times over.
  testTimeout: 120_000,
};
