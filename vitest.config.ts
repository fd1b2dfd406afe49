import { defineConfig } from 'vitest/config';

const SET_UPS: Record<string, string> = {
  apps: 'tests/apps/harness/set-up.ts',
  browser: 'tests/support/say-what-is-skipped.ts',
  slow: 'tests/support/say-what-is-skipped.ts',
};

const expect = { poll: { timeout: 15_000, interval: 40 } };

const inBrowser = (name: string) => ({
  test: {
    name,
    include: [`tests/${name}/**/*.test.ts`],
    expect,
    // A worker loads Puppeteer and Playwright once. Each file still has a browser of its own.
    isolate: false,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // The trials of real apps all wait for a pool, which bounds the work.
    ...(name === 'apps' && { maxConcurrency: 100 }),
    globalSetup: SET_UPS[name],
  },
});

export default defineConfig({
  test: {
    // A browser test spends about a third of its time waiting, so three of them fill two cores.
    maxWorkers: 3,
    projects: [
      {
        test: {
          name: 'unit',
          include: ['tests/unit/**/*.test.{ts,tsx}'],
          expect,
          isolate: false,
          testTimeout: 30_000,
        },
      },
      ...['browser', 'clients', 'apps', 'slow'].map(inBrowser),
    ],
  },
});
