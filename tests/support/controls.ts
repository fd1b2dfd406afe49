// Works the extension's pages by the words on them.
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Browser, ElementHandle, Page } from 'puppeteer';
import { extensionUrl } from './chrome';

export async function openPage(browser: Browser, address: string): Promise<Page> {
  const page = await browser.newPage({ type: 'window' });
  await page.goto(extensionUrl(address));
  await page.waitForSelector('main');
  return page;
}

/** Waits for an enabled control whose first line is this text. An open dialog hides the rest. */
export async function control(page: Page, text: string, within = 'body') {
  const found = await page.waitForFunction(
    (wanted, scope) =>
      [
        ...((
          document.querySelector('dialog[open]') ?? document.querySelector(scope)
        )?.querySelectorAll<HTMLElement>('button, a, label, summary') ?? []),
      ]
        .filter((each) => each.innerText.trim().split('\n')[0] === wanted)
        .map((each) => (each instanceof HTMLLabelElement ? each.control : each))
        .find((each) => !each?.matches(':disabled')),
    { polling: 20 },
    text,
    within,
  );
  return found as ElementHandle<HTMLElement>;
}

export const press = async (page: Page, text: string, within?: string): Promise<void> =>
  (await control(page, text, within)).click();

/** Presses Tab until the control with this text has the focus. */
export async function tabTo(page: Page, text: string): Promise<void> {
  const wanted = await control(page, text);
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press('Tab');
    if (await wanted.evaluate((each) => each === document.activeElement)) return;
  }
  throw new Error(`Tab does not reach "${text}"`);
}

/** Replaces the text of a field, found by its label. */
export async function fill(page: Page, label: string, text: string): Promise<void> {
  await (await control(page, label)).evaluate((field) => {
    field.focus();
    (field as HTMLInputElement).select();
  });
  await (text ? page.keyboard.sendCharacter(text) : page.keyboard.press('Backspace'));
}

/** Fails unless each is the whole accessible name of an element with this role. */
export async function expectNamed(page: Page, role: string, ...names: string[]): Promise<void> {
  for (const name of names)
    if (!(await page.$(`aria/${name}[role="${role}"]`)))
      throw new Error(`No ${role} is named "${name}"`);
}

export const textsOf = (page: Page, selector: string): Promise<string[]> =>
  page.$$eval(selector, (all) => all.map((each) => (each as HTMLElement).innerText));

export async function shows(page: Page, text: string, selector = 'body'): Promise<void> {
  await page
    .waitForFunction(
      (wanted, scope) => document.querySelector<HTMLElement>(scope)?.innerText.includes(wanted),
      { polling: 20 },
      text,
      selector,
    )
    .catch(async () => {
      throw new Error(`"${text}" is not in ${selector}:\n${await textsOf(page, selector)}`);
    });
}

/** The text of the file that the browser saves in this folder when the button is pressed. */
export async function downloadBy(page: Page, button: string, folder: string): Promise<string> {
  const session = await page.browser().target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', {
    behavior: 'allowAndName',
    downloadPath: folder,
    eventsEnabled: true,
  });
  const saved = new Promise<string>((resolve) =>
    session.on(
      'Browser.downloadProgress',
      ({ state, guid }) => state === 'completed' && resolve(guid),
    ),
  );
  await press(page, button);
  const text = await readFile(path.join(folder, await saved), 'utf8');
  await session.detach();
  return text;
}
