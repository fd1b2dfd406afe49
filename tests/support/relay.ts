import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { OutcomeLine } from '../../lib/cli/lines';
import { findBrowser } from '../../lib/host/find-browser';
import { CLI } from './chrome';
import { until } from './person';

export interface CommandOptions {
  /** Added to the environment. Undefined removes a variable. */
  env?: NodeJS.ProcessEnv;
  cwd?: string;
  /** Another copy of the command, such as an installed one. */
  cli?: string;
}

export interface Exit {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  process: ChildProcess;
  /** What it has printed so far. */
  output: { stdout: string; stderr: string };
  exited: Promise<Exit>;
  /** Sends the signal, and waits for the exit. */
  stop(signal?: NodeJS.Signals): Promise<Exit>;
}

/** Runs the built command with no display, and with data and configuration folders of its own. */
export async function spawnCli(args: string[], options: CommandOptions = {}): Promise<Running> {
  const scratch = await mkdtemp(path.join(tmpdir(), 'countersign-test-'));
  const child = spawn(process.execPath, [options.cli ?? CLI, ...args], {
    cwd: options.cwd,
    stdio: ['ignore', 'pipe', 'pipe'],
    env: {
      ...process.env,
      CHROME_PATH: findBrowser(),
      DISPLAY: undefined,
      WAYLAND_DISPLAY: undefined,
      XDG_CONFIG_HOME: path.join(scratch, 'config'),
      XDG_DATA_HOME: path.join(scratch, 'data'),
      ...options.env,
    },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      output[name] += text;
    });
  }
  const exited = new Promise<number | null>((resolve) => child.on('close', resolve)).then(
    async (code) => {
      await rm(scratch, { recursive: true, force: true, maxRetries: 10 });
      return { code, ...output };
    },
  );
  return {
    process: child,
    output,
    exited,
    stop(signal = 'SIGINT') {
      child.kill(signal);
      return exited;
    },
  };
}

export const runCli = async (args: string[], options?: CommandOptions): Promise<Exit> =>
  (await spawnCli(args, options)).exited;

export interface StartedRelay extends Running {
  endpoint: string;
  /** Every line of stdout so far, parsed. */
  lines(): Record<string, unknown>[];
  outcomes(): OutcomeLine[];
  /** Like `kill -9`. */
  kill(): Promise<Exit>;
}

/**
 * Runs `countersign start --json --port 0` with these flags, such as `['--headless']` or
 * `['--connect', chrome.endpoint]`. Without `--profile` it has a scratch one, removed at its exit.
 */
export async function startCountersign(
  flags: string[],
  options?: CommandOptions,
): Promise<StartedRelay> {
  const running = await spawnCli(['start', '--json', '--port', '0', ...flags], options);
  const lines = () =>
    running.output.stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  let exit: Exit | undefined;
  void running.exited.then((result) => {
    exit = result;
  });
  const first = await until('the endpoint', async () => {
    if (exit) throw new Error(`countersign start exited with ${exit.code}: ${exit.stderr}`);
    return lines()[0];
  }).catch(async (error) => {
    await running.stop('SIGKILL');
    throw error;
  });
  return {
    ...running,
    endpoint: first.endpoint,
    lines,
    outcomes: () => lines().filter((line) => 'outcome' in line),
    kill: () => running.stop('SIGKILL'),
  };
}
