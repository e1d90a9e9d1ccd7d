export default {
  testMatch: ['<rootDir>/__tests__/**/*.test.ts'],
  modulePathIgnorePatterns: ['<rootDir>/dist', '<rootDir>/.build', '<rootDir>/fixtures'],
  extensionsToTreatAsEsm: ['.ts'],
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  transform: {
    '\\.ts$': [
      'ts-jest',
      {
        useESM: true,
        diagnostics: false,
        tsconfig: { target: 'ES2023', module: 'ESNext', isolatedModules: true, rootDir: '.' },
      },
    ],
  },
  setupFiles: ['<rootDir>/__tests__/support/loopback-only.ts'],
  // Jest would leave one core free, which on a machine of two doubles the time.
  maxWorkers: '100%',
  // Most tests start real processes, which a busy CI machine slows several times over.
  testTimeout: 120_000,
};
