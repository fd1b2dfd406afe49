import { mkdtempSync, readdirSync, rmdirSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { packageFile } from '../host/folders';

export const ENDPOINT = '{endpoint}';

/** The snapshots and console logs that Playwright MCP saves unasked. They can hold what was typed. */
const SCRATCH = /^(page-.*\.yml|console-.*\.log)$/;

export interface ServerCommand {
  command: [string, ...string[]];
  tidy?(): void;
}

/** Our own copy of Playwright MCP. Left alone, it would save its files in the user's project. */
export function defaultServer(): ServerCommand {
  const manifest = createRequire(packageFile()).resolve('@playwright/mcp/package.json');
  const output = mkdtempSync(path.join(tmpdir(), 'countersign-output-'));
  return {
    command: [
      process.execPath,
      path.join(manifest, '../cli.js'),
      `--cdp-endpoint=${ENDPOINT}`,
      `--output-dir=${output}`,
      '--file-paths=absolute',
    ],
    // Screenshots stay.
    tidy() {
      try {
        for (const name of readdirSync(output)) {
          if (SCRATCH.test(name)) rmSync(path.join(output, name));
        }
        rmdirSync(output);
      } catch {
        // It is not empty, or has gone already.
      }
    },
  };
}
