import { defineConfig } from 'vitest/config';

const SET_UPS: Record<string, string> = {
  apps: 'tests/apps/harness/set-up.ts',
  browser: 'tests/support/say-what-is-skipped.ts',
  slow: 'tests/support/say-what-is-skipped.ts',
};

const expect = { poll: { timeout: 15_000, interval: 25 } };

const inBrowser = (name: string) => ({
  test: {
    name,
    include: [`tests/${name}/**/*.test.ts`],
    expect,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    globalSetup: SET_UPS[name],
  },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      { test: { name: 'unit', include: ['tests/unit/**/*.test.{ts,tsx}'], expect } },
      ...['browser', 'clients', 'apps', 'slow'].map(inBrowser),
    ],
  },
});
