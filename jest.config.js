export default {
  roots: ['<rootDir>/__tests__'],
  testMatch: ['**/*.test.ts'],
  testPathIgnorePatterns: ['/fixtures/'],
  modulePathIgnorePatterns: ['/fixtures/'],
  // The default runner loads the source, the SDKs, the tokenizers and the WASM again for each test file. This one
  // runs tests in plain Node, where a worker loads them once. It has no module mocks, and no test needs any.
  runner: 'jest-light-runner/child-process',
  globalSetup: '<rootDir>/__tests__/support/runner/workers.js',
  setupFiles: ['<rootDir>/__tests__/support/runner/setup.js'],
  transform: {},
  watchman: false,
  maxWorkers: '100%',
};
