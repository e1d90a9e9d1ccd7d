const SUPPORT = '<rootDir>/__tests__/support/jest';

export default {
  roots: ['<rootDir>/__tests__', '<rootDir>/src'],
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: { '\\.ts$': `${SUPPORT}/transform.mjs` },
  globalSetup: `${SUPPORT}/build.mjs`,
  testEnvironment: `${SUPPORT}/environment.mjs`,
  setupFiles: [`${SUPPORT}/loopback-only.ts`],
  // Jest would leave one core free, which on a machine of two doubles the time.
  maxWorkers: '100%',
  // A worker grows with each test file, and the larger it is, the longer it takes to start a process.
  workerIdleMemoryLimit: '200MB',
  // Many tests start real processes, which a busy CI machine slows several times over.
  testTimeout: 120_000,
};
