import type { Runtime } from 'webextension-polyfill';
import type { Overview } from '../../model/ui-messages';
import { throttled } from '../core/background-work';

/** A busy agent writes records faster than a page can show them. */
const RECORDS_PERIOD_MS = 200;

/** Keeps the extension's open pages up to date. */
export class Overviews {
  private readonly ports = new Set<Runtime.Port>();
  private recordsStamp = crypto.randomUUID();

  readonly recordsChanged = throttled(() => {
    this.recordsStamp = crypto.randomUUID();
    // Later, so that an allowed action is on its way first.
    if (this.ports.size > 0) setTimeout(() => this.publish());
  }, RECORDS_PERIOD_MS);

  constructor(private readonly describe: () => Omit<Overview, 'recordsStamp'>) {}

  add(port: Runtime.Port): void {
    this.ports.add(port);
    this.publish([port]);
  }

  remove(port: Runtime.Port): void {
    this.ports.delete(port);
  }

  publish(ports = [...this.ports]): void {
    if (ports.length === 0) return;
    const overview: Overview = { ...this.describe(), recordsStamp: this.recordsStamp };
    for (const port of ports) {
      try {
        port.postMessage(overview);
      } catch {
        this.remove(port);
      }
    }
  }
}
