import type { Reading } from '../../model/carried';
import { stringsIn } from '../../model/plain-data';
import type { WorkerLink } from '../actions/worker-link';
import type { Chrome } from '../cdp/chrome';
import type { Reply } from '../cdp/command';
import type { Tab } from '../tabs/tab';
import type { Tabs } from '../tabs/tabs';

const LONGEST_RESULT = 1_000_000;

/** Passes on what agents could read. By way of the relay it reaches the worker ahead of their next command. */
export class ReadingForwarder {
  constructor(
    private readonly chrome: Chrome,
    private readonly worker: Pick<WorkerLink, 'on' | 'call'>,
    private readonly tabs: Pick<Tabs, 'all' | 'of' | 'on'>,
  ) {
    tabs.on('opened', (tab) => tab.on('read', (reading) => this.tell(tab, reading)));
    worker.on('up', () => {
      for (const tab of tabs.all()) void tab.readAgain();
    });
    worker.on('event', (event) => {
      if (event.type === 'lacks-cookies') void this.lookUp(event.id, event.tab, event.url);
    });
  }

  /** A script can fetch what no page shows. */
  noteResult(tab: Tab, { result }: Reply): void {
    const { url, origin } = tab.place;
    const { value } = (result as { result?: { value?: unknown } } | undefined)?.result ?? {};
    const text = stringsIn(value).join('\n').slice(0, LONGEST_RESULT);
    if (text)
      this.tell(tab, { url, origin, text, links: [], titles: [], partners: [], isAltered: true });
  }

  private tell({ id }: Tab, reading: Reading): void {
    void this.worker.call({ type: 'read', tab: id, reading });
  }

  /** No extension can see the cookies of a context that was made by CDP. */
  private async lookUp(id: string, tabId: string, url: string): Promise<void> {
    const cdpSession = this.tabs.of(tabId)?.top.cdpSession;
    const reply = cdpSession
      ? await this.chrome.send(cdpSession, 'Network.getCookies', { urls: [url] })
      : undefined;
    await this.worker.call({ type: 'sent', id, ok: reply?.result?.cookies.length === 0 });
  }
}
