// Writes dist/chrome-mv3 (the extension) and dist/cli.js (the command).
import { chmod, rm } from 'node:fs/promises';
import path from 'node:path';
import * as esbuild from 'esbuild';
import * as wxt from 'wxt';

process.chdir(path.join(import.meta.dirname, '..'));

async function buildCommand() {
  await rm('dist/commands', { recursive: true, force: true });
  await esbuild.build({
    entryPoints: { cli: 'lib/cli/main.ts' },
    outdir: 'dist',
    bundle: true,
    packages: 'external',
    platform: 'node',
    target: 'node20.19',
    format: 'esm',
    // Each command is a chunk of its own, so that it loads only the packages that it uses.
    splitting: true,
    chunkNames: 'commands/[name]-[hash]',
    logLevel: 'warning',
  });
  await chmod('dist/cli.js', 0o755);
}

await Promise.all([wxt.build(), buildCommand()]);
