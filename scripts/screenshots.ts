// Pictures of every page, in both themes and both languages, to look at after a change to the interface.
// `npm run screenshots -- fr` takes one language.
import { copyFile, mkdir } from 'node:fs/promises';
import { launchChrome } from '../tests/support/chrome';
import { startSite } from '../tests/support/site';
import { tour } from '../tests/support/tour';

const FOLDER = '.cache/screenshots';
/** The fixture server, under a name that reads well. */
const MAIL = 'mail.example';
const IN_DOCS = ['card', 'history'];

const asked = process.argv.slice(2);
const site = await startSite();
await mkdir(FOLDER, { recursive: true });
try {
  for (const language of asked.length ? asked : ['en', 'fr']) {
    // Chrome on Linux takes its language from the environment, and elsewhere from the flag.
    process.env.LANGUAGE = language;
    const chrome = await launchChrome({
      showScrollbars: true,
      args: [
        `--lang=${language}`,
        `--host-resolver-rules=MAP ${MAIL} ${new URL(site.url('')).host}`,
      ],
    });
    await tour(chrome.browser, `http://${MAIL}/compose.html`, language, async (name, page) => {
      for (const value of ['dark', 'light']) {
        await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
        const path = `${FOLDER}/${name}.${language}.${value}.png` as const;
        await page.screenshot({ path, fullPage: !(await page.$('dialog')) });
        if (language === 'en' && value === 'light' && IN_DOCS.includes(name))
          await copyFile(path, `docs/images/${name}.png`);
      }
    }).finally(() => chrome.close());
  }
} finally {
  await site.close();
}
console.log(`The pictures are in ${FOLDER}.`);
