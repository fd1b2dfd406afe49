import { defineConfig } from 'vitest/config';

const inBrowser = (name: string) => ({
  test: {
    name,
    include: [`tests/${name}/**/*.test.ts`],
    testTimeout: 60_000,
    hookTimeout: 120_000,
    globalSetup: name === 'apps' ? ['tests/apps/harness/set-up.ts'] : [],
  },
});

export default defineConfig({
  test: {
    maxWorkers: 2,
    expect: { poll: { timeout: 15_000, interval: 25 } },
    projects: [
      { extends: true, test: { name: 'unit', include: ['tests/unit/**/*.test.{ts,tsx}'] } },
      ...['browser', 'clients', 'apps', 'slow'].map((name) => ({
        extends: true as const,
        ...inBrowser(name),
      })),
    ],
  },
});
