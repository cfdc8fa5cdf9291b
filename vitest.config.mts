import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.mts'],
    globalSetup: 'test/support/install.mts',
    // Most tests start Playwright and a browser, which keep two cores busy between them.
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 300_000,
    reporters: ['default', 'test/support/count-reporter.mts'],
  },
});
