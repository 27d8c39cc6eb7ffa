import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.js'],
    globalSetup: 'test/support/global-setup.js',
    setupFiles: 'test/support/seed.js',
    // Generous, because no test measures speed and machines differ.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The core keeps no state between calls, so test files can share loaded modules.
    isolate: false,
    // Many tests wait on other programs, so every core can have a worker.
    maxWorkers: '100%',
  },
});
