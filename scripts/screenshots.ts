// Pictures of every page, in both themes and both languages, to look at after a change to the interface.
// `npm run screenshots -- fr` takes one language, and `-- card` only the README's card.
import { copyFile, mkdir } from 'node:fs/promises';
import puppeteer from 'puppeteer';
import { launchChrome } from '../tests/support/chrome';
import { control } from '../tests/support/controls';
import { Person } from '../tests/support/person';
import { startCountersign } from '../tests/support/relay';
import { startSite } from '../tests/support/site';
import { tour } from '../tests/support/tour';

const FOLDER = '.cache/screenshots';
/** The fixture server, under a name that reads well. */
const MAIL = 'mail.example';
const COMPOSE = `http://${MAIL}/compose.html`;

const site = await startSite();

function launchIn(language: string, ...args: string[]) {
  // Chrome on Linux takes its language from the environment, and elsewhere from the flag.
  process.env.LANGUAGE = language;
  const mapping = `--host-resolver-rules=MAP ${MAIL} ${new URL(site.url('')).host}`;
  return launchChrome({ showScrollbars: true, args: [`--lang=${language}`, mapping, ...args] });
}

async function pictureEveryPage(language: string) {
  const chrome = await launchIn(language);
  await tour(chrome.browser, COMPOSE, language, async (name, page) => {
    for (const value of ['dark', 'light']) {
      await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
      const path = `${FOLDER}/${name}.${language}.${value}.png` as const;
      await page.screenshot({ path, fullPage: !(await page.$('dialog')) });
    }
  }).finally(() => chrome.close());
  if (language === 'en')
    await copyFile(`${FOLDER}/history.en.light.png`, 'docs/images/history.png');
}

/** A named agent presses Send, through the relay. */
async function pictureTypicalCard() {
  const chrome = await launchIn('en', '--force-device-scale-factor=2');
  try {
    const relay = await startCountersign(['--connect', chrome.endpoint, '--agent', 'mail-helper']);
    try {
      const agent = await puppeteer.connect({
        browserWSEndpoint: relay.endpoint,
        defaultViewport: null,
      });
      const tab = await agent.newPage();
      await tab.goto(COMPOSE);
      const sending = tab.click('button');
      const person = new Person(chrome.browser);
      const window = await person.window();
      await window.setViewport({ width: 480, height: 700, deviceScaleFactor: 2 });
      await window.waitForSelector('.picture');
      await control(window, 'Allow once');
      await window.screenshot({ path: 'docs/images/card.png' });
      await Promise.all([person.allow(), sending]);
    } finally {
      await relay.stop();
    }
  } finally {
    await chrome.close();
  }
}

const asked = process.argv.slice(2);
await mkdir(FOLDER, { recursive: true });
try {
  for (const part of asked.length ? asked : ['en', 'fr', 'card'])
    await (part === 'card' ? pictureTypicalCard() : pictureEveryPage(part));
} finally {
  await site.close();
}
console.log(`The pictures are in ${FOLDER} and docs/images.`);
