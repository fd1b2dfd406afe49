import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { installPackages } from '../support/install';

const FIXTURE = path.resolve(import.meta.dirname, '../fixtures/clients');
const COMMAND = path.join(FIXTURE, 'node_modules/agent-browser/bin/agent-browser.js');

/** The agent-browser command, with a home folder and so a daemon of its own. */
export class AgentBrowser {
  private readonly home = mkdtempSync(path.join(tmpdir(), 'countersign-test-'));

  constructor(private readonly endpoint: string) {
    installPackages(FIXTURE, 'agent-browser');
  }

  /** Gives what the command printed, and rejects with that if it failed. */
  run(...args: string[]): Promise<string> {
    const env = {
      PATH: process.env.PATH,
      HOME: this.home,
      NO_COLOR: '1',
      AGENT_BROWSER_SOCKET_DIR: this.home,
      AGENT_BROWSER_NO_VERSION_CHECK: '1',
      // Ends the daemon if the test is killed.
      AGENT_BROWSER_IDLE_TIMEOUT_MS: '120000',
    };
    return new Promise((resolve, reject) => {
      const command = [COMMAND, '--cdp', this.endpoint, ...args];
      execFile(process.execPath, command, { env, cwd: this.home }, (error, stdout, stderr) =>
        error ? reject(new Error(stdout + stderr)) : resolve(stdout),
      );
    });
  }

  stop(): void {
    try {
      process.kill(Number(readFileSync(path.join(this.home, 'default.pid'), 'utf8')));
    } finally {
      rmSync(this.home, { recursive: true, force: true, maxRetries: 10 });
    }
  }
}
