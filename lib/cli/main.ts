#!/usr/bin/env node
// Wiring only. Each command is imported when it runs, so that none pays for another's packages.
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { z } from '../model/zod';
import { Failure } from './failure';
import { packageFile } from './folders';

const { version, description } = z
  .object({ version: z.string(), description: z.string() })
  .parse(JSON.parse(readFileSync(packageFile(), 'utf8')));

const program = new Command('countersign').description(description).version(version);

try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof Failure)) throw error;
  console.error(`countersign: ${error.message}`);
  process.exitCode = 1;
}
