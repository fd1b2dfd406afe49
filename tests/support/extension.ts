import type { Browser, Page } from 'puppeteer';
import { UI_PORT } from '../../lib/model/names';
import type { RuleTerms, Settings } from '../../lib/model/policy';
import { type ActionRecord, isVisit } from '../../lib/model/record';
import type { Overview, TabStatus, UiAnswer, UiRequest } from '../../lib/model/ui-messages';
import { extensionUrl } from './chrome';
import { until } from './person';

/** Sets the scene and reads the records, from an extension page in a window of its own. */
export class Extension {
  private constructor(readonly page: Page) {}

  static async open(browser: Browser): Promise<Extension> {
    const page = await browser.newPage({ type: 'window' });
    await page.goto(extensionUrl('manifest.json'));
    return new Extension(page);
  }

  async request(request: UiRequest): Promise<unknown> {
    const answer: UiAnswer = await this.page.evaluate(
      (r) => chrome.runtime.sendMessage(r),
      request,
    );
    if (!answer.ok) throw new Error(answer.error);
    return answer.value;
  }

  overview(): Promise<Overview> {
    return this.page.evaluate(
      (name) =>
        new Promise<Overview>((resolve) => {
          const port = chrome.runtime.connect({ name });
          port.onMessage.addListener((overview) => {
            port.disconnect();
            resolve(overview);
          });
        }),
      UI_PORT,
    );
  }

  async changeSettings(changes: Partial<Settings>): Promise<void> {
    await this.request({ type: 'save-settings', changes });
  }

  async addRule(terms: RuleTerms): Promise<void> {
    await this.request({ type: 'save-rule', terms, origin: 'typed' });
  }

  /** The popup's row for the tab at this address. */
  tab(url: string): Promise<TabStatus> {
    return until(`a tab at ${url}`, async () =>
      ((await this.request({ type: 'tabs' })) as TabStatus[]).find((tab) => tab.url === url),
    );
  }

  /** Stops the worker without warning, as Chrome may. The next event starts another. */
  async killWorker(): Promise<void> {
    const session = await this.page.createCDPSession();
    await session.send('ServiceWorker.enable');
    await session.send('ServiceWorker.stopAllWorkers');
    await session.detach();
  }

  /** The actions in the database, oldest first. */
  async records(): Promise<ActionRecord[]> {
    return (await this.stored()).filter((record) => !isVisit(record));
  }

  async visits(): Promise<ActionRecord[]> {
    return (await this.stored()).filter(isVisit);
  }

  private async stored(): Promise<ActionRecord[]> {
    // The worker has created the database by the time that it gives an overview.
    await this.overview();
    const records = await this.page.evaluate(
      () =>
        new Promise<ActionRecord[]>((resolve, reject) => {
          const opening = indexedDB.open('countersign');
          opening.onerror = () => reject(opening.error);
          opening.onsuccess = () => {
            const reading = opening.result.transaction('records').objectStore('records').getAll();
            reading.onsuccess = () => resolve(reading.result);
            opening.result.close();
          };
        }),
    );
    return records.sort((a, b) => a.at - b.at || a.proposedAt - b.proposedAt);
  }
}
