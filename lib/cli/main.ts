#!/usr/bin/env node
// Wiring only. Each command is imported when it runs, so that none pays for another's packages.
import { readFileSync } from 'node:fs';
import { Command } from 'commander';
import { Failure } from '../host/failure';
import { packageFile } from '../host/folders';
import { z } from '../model/zod';
import { addStartFlags, parseStartFlags, profileOption, waitOption } from './flags';
import { warn } from './terminal';

const { version, description } = z
  .object({ version: z.string(), description: z.string() })
  .parse(JSON.parse(readFileSync(packageFile(), 'utf8')));

const program = new Command('countersign')
  .description(description)
  .version(version)
  .showHelpAfterError('Add --help to see the usage.');

addStartFlags(program.command('start'), 'start')
  .description('run a browser behind the gate, and serve a CDP endpoint for agents')
  .action(async (options) => (await import('./start')).runStart(parseStartFlags(options)));

addStartFlags(program.command('mcp'), 'mcp')
  .description('run an MCP server behind the gate, as a stdio MCP server')
  .addOption(waitOption())
  .usage('[options] [-- command...]')
  .showHelpAfterError(
    "Put -- before the server's command, so that its flags stay its own. Add --help to see the usage.",
  )
  .argument('[command...]', 'the server, with {endpoint} for the relay (default: Playwright MCP)')
  .action(async (words: string[], options) =>
    (await import('./mcp')).runMcp(parseStartFlags(options), words, version),
  );

program
  .command('mcp-keeper', { hidden: true })
  .action(async () => (await import('../mcp/keeper/keeper')).runKeeper());

program
  .command('sign-in')
  .description('open the profile with no automation, to sign in to sites')
  .argument('[url]', 'the page to open')
  .addOption(profileOption())
  .action(async (url: string | undefined, options) =>
    (await import('./sign-in')).runSignIn(parseStartFlags(options).profile, url),
  );

program
  .command('demo')
  .description('watch a scripted agent meet the gate, on a local site')
  .option('--headless', 'show no window, and park what would ask (the default with no display)')
  .action(async (options) => (await import('./demo/demo')).runDemo(options));

program
  .command('doctor')
  .description('check the set-up by holding one real click')
  .action(async () => (await import('./doctor')).runDoctor());

program
  .command('report')
  .description("print the report of a profile's last run, as Markdown")
  .addOption(profileOption())
  .action(async (options) => {
    const { lastReport } = await import('../host/report');
    process.stdout.write(lastReport(parseStartFlags(options).profile));
  });

program
  .command('explain')
  .description('try actions against policy, as JSON Lines on standard input')
  .option('--mode <mode>', 'everything (the default), risky or outgoing')
  .option('--policy <file>', 'load a policy file')
  .action(async (options) => (await import('./explain')).runExplain(options));

program
  .command('init')
  .description('write countersign.json, a policy file that allows nothing')
  .action(async () => (await import('./init')).runInit());

program
  .command('trust')
  .description('read what a policy file loosens, and agree to it')
  .argument('<file>', 'the policy file')
  .action(async (file: string) => (await import('./trust')).runTrust(file));

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof Failure) {
    warn(error.message);
    process.exitCode = 1;
  } else if (error instanceof Error && error.name === 'AbortError') {
    // Ctrl-C came before the command had got going.
    process.exitCode = 130;
  } else {
    throw error;
  }
}
