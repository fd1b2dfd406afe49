import { once } from 'node:events';
import path from 'node:path';
import type { CDPSession } from 'puppeteer';
import { type Chrome, launchChrome, loadExtension } from '../chrome';
import { Extension } from '../extension';
import { type StartedRelay, startCountersign } from '../relay';
import { copyWithQuota, fillableStorage, type Storage } from './storage';

/** A browser on a lasting profile and a relay in front of it. Each can be killed and started again. */
export class Stage {
  chrome!: Chrome;
  relay!: StartedRelay;
  extension!: Extension;
  storage!: Storage;
  /** The test's own session on the browser. */
  cdp!: CDPSession;
  /** Pending while something is being started again. */
  ready: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly agents: string[],
  ) {}

  async start(): Promise<void> {
    const build = path.join(this.folder, 'extension');
    if (!this.chrome) await copyWithQuota(build);
    this.chrome = await launchChrome({
      extension: false,
      profile: path.join(this.folder, 'browser'),
    });
    this.cdp = await this.chrome.browser.target().createCDPSession();
    this.storage = await fillableStorage(this.chrome.browser, () => this.extension.page);
    await loadExtension(this.chrome.browser, build);
    await this.startRelay();
    this.extension = await Extension.open(this.chrome.browser);
  }

  endpointOf(agent: string): string {
    return String(this.relay.lines().find((line) => line.agent === agent)?.endpoint);
  }

  async findTarget(type: string, url: string): Promise<string | undefined> {
    const { targetInfos } = await this.cdp.send('Target.getTargets');
    return targetInfos.find((info) => info.type === type && info.url === url)?.targetId;
  }

  /** Resolves to whether there was one. */
  async closeTarget(type: string, url: string | undefined): Promise<boolean> {
    const targetId = url && (await this.findTarget(type, url));
    if (!targetId) return false;
    return this.cdp.send('Target.closeTarget', { targetId }).then(
      () => true,
      () => false,
    );
  }

  restartRelay(): Promise<unknown> {
    this.ready = this.relay.kill().then(() => this.startRelay());
    return this.ready;
  }

  /** The relay has to notice, and to exit by itself. */
  restartBrowser(): Promise<unknown> {
    this.ready = Promise.all([this.killBrowser(), this.relay.exited]).then(() => this.start());
    return this.ready;
  }

  async close(): Promise<void> {
    await this.ready.catch(() => {});
    await Promise.all([this.relay?.kill(), this.killBrowser()]);
  }

  private async startRelay(): Promise<void> {
    this.relay = await startCountersign([
      ...['--connect', this.chrome.endpoint, '--profile', path.join(this.folder, 'relay')],
      ...this.agents.flatMap((agent) => ['--agent', agent]),
    ]);
  }

  private async killBrowser(): Promise<void> {
    const child = this.chrome?.browser.process();
    if (!child?.pid || child.exitCode !== null || child.signalCode) return;
    // Puppeteer starts it as the leader of a process group of its own.
    process.kill(-child.pid, 'SIGKILL');
    await once(child, 'exit');
  }
}
