import { cp, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Browser, Page } from 'puppeteer';
import { EXTENSION_ID } from '../../../lib/model/names';
import { EXTENSION_DIR } from '../chrome';

const ROOM = 32 * 2 ** 20;

export interface Storage {
  /** Resolves to whether the extension's writes now fail. */
  fill(): Promise<boolean>;
  free(): Promise<unknown>;
}

/**
 * Copies the production build, less the one permission. With `unlimitedStorage` Chrome ignores every
 * quota, and only a full disk would make a write fail.
 */
export async function copyWithQuota(folder: string): Promise<void> {
  await cp(EXTENSION_DIR, folder, { recursive: true });
  const file = path.join(folder, 'manifest.json');
  const manifest: { permissions: string[] } = JSON.parse(await readFile(file, 'utf8'));
  manifest.permissions = manifest.permissions.filter((name) => name !== 'unlimitedStorage');
  await writeFile(file, JSON.stringify(manifest));
}

/**
 * IndexedDB remembers how much room it has, and asks again only for a write that would not fit. So the
 * quota is modest from before the extension's first write, and one larger write makes a cut count.
 */
export async function fillableStorage(browser: Browser, ownPage: () => Page): Promise<Storage> {
  const [blank] = await browser.pages();
  const session = await (blank ?? (await browser.newPage())).createCDPSession();
  const setQuota = (quotaSize: number) =>
    session.send('Storage.overrideQuotaForOrigin', {
      origin: `chrome-extension://${EXTENSION_ID}`,
      quotaSize,
    });
  await setQuota(ROOM);
  return {
    free: () => setQuota(ROOM),
    async fill() {
      await setQuota(1);
      const error = await ownPage().evaluate(
        (size) =>
          new Promise<string | undefined>((resolve) => {
            const opening = indexedDB.open('filler');
            opening.onupgradeneeded = () => opening.result.createObjectStore('bytes');
            opening.onerror = () => resolve(opening.error?.name);
            opening.onsuccess = () => {
              const writing = opening.result.transaction('bytes', 'readwrite');
              writing.objectStore('bytes').put(new Blob([new Uint8Array(size)]), 0);
              writing.onabort = writing.oncomplete = () => resolve(writing.error?.name);
              opening.result.close();
            };
          }),
        ROOM,
      );
      if (process.env.TRACE) console.log('fill', error);
      return error === 'QuotaExceededError';
    },
  };
}
