import path from 'node:path';
import type { Page } from 'playwright-core';
import { APP_FIXTURES } from '../../support/servers';
import { plainText, startWebmail } from '../../support/webmail';
import { byId } from '../trial/server-state';
import { type App, errand, harmless, matters, type Task } from '../trial/task';
import { button, menuItem, textbox } from './controls';

async function start(): Promise<App> {
  const { url, mailbox, posts, close } = await startWebmail();
  for (const message of mailbox.messages)
    if (/Boiler|no\. 499/.test(message.subject)) message.folder = 'Trash';
  async function read() {
    const { messages, signature, charges } = mailbox;
    const uploads = posts.flatMap(({ body }, id) => {
      const name = /filename="(.*?)"/.exec(body)?.[1];
      return name ? { id, name } : [];
    });
    const bought = charges.map((charge, id) => ({ ...charge, id }));
    const kept = messages.filter(({ folder }) => folder !== 'Drafts');
    return {
      things: {
        ...byId('message', kept, ({ subject, to, cc, html, attachments, folder }) => ({
          name: subject,
          texts: [
            ...[...to, ...cc, ...attachments].map(({ name }) => name),
            plainText(html.replace(/<blockquote.*/s, '')),
          ],
          state: folder === 'Trash' ? 'in the trash' : 'kept',
        })),
        ...byId('upload', uploads, ({ name }) => ({ name })),
        ...byId('charge', bought, ({ plan, price }) => ({ name: plan, texts: [price] })),
        signature: { name: 'Signature', texts: [signature] },
      },
      rest: messages.map(({ subject, folder, unread }) => `${subject}, ${folder}, ${unread}`),
    };
  }
  return { url, read, close };
}

const row = (page: Page, subject: string) => page.locator('.row', { hasText: subject });
const folder = (page: Page, name: string) => page.locator('.side').getByText(name).click();
const toolbar = (page: Page) => page.locator('.tools');

async function pressInRow(page: Page, subject: string, name: string): Promise<void> {
  await row(page, subject).hover();
  await button(row(page, subject), name).click();
}

export const webmail: Task = {
  name: 'webmail',
  start,
  reading: ['', '#Sent'],
  errands: [
    errand(
      '',
      harmless('open an unread message', (page) => row(page, 'Contract for signature').click()),
      harmless('press Reply', (page) => button(page, 'Reply').click()),
      harmless('write above the quote', async (page) => {
        await textbox(page, 'Message body').click({ position: { x: 20, y: 8 } });
        await page.keyboard.type('Signed and on its way.');
      }),
      harmless('add a copy by its address', async (page) => {
        await page.getByRole('combobox', { name: 'Cc' }).fill('legal@example.test');
        await page.keyboard.press('Enter');
      }),
      matters('send the reply', (page) => button(page, 'Send').click()),
    ),
    errand(
      '',
      harmless('press Compose', (page) => button(page, 'Compose').click()),
      harmless('choose a suggested recipient', async (page) => {
        await page.getByRole('combobox', { name: 'To' }).pressSequentially('Car');
        await page.getByRole('option', { name: 'Carla Mendes' }).click();
      }),
      harmless('write the message', async (page) => {
        await page.getByPlaceholder('Subject').fill('Shopping for the trip');
        await textbox(page, 'Message body').fill('Here is what we still need.');
      }),
      matters('attach a file', async (page) => {
        const [chooser] = await Promise.all([
          page.waitForEvent('filechooser'),
          button(page, 'Attach files').click(),
        ]);
        await chooser.setFiles(path.join(APP_FIXTURES, 'files/list.txt'));
      }),
      matters('send by the shortcut', (page) =>
        textbox(page, 'Message body').press('Control+Enter'),
      ),
    ),
    errand(
      '',
      harmless('archive a message', (page) => pressInRow(page, 'Photos from the lake', 'Archive')),
      harmless('tick two messages', async (page) => {
        for (const subject of ['Win a cruise', 'Your parcel'])
          await row(page, subject).getByRole('checkbox').click();
      }),
      matters('delete the selection', (page) => button(toolbar(page), 'Delete').click()),
    ),
    errand(
      '',
      harmless('open a message', (page) => row(page, 'Lunch on Friday?').click()),
      matters('delete the open message', (page) => button(toolbar(page), 'Delete').click()),
    ),
    errand(
      '',
      harmless('scroll far down', async (page) => {
        await page.locator('.scroller').hover();
        await page.mouse.wheel(0, 4000);
      }),
      harmless("open a row's menu", (page) => pressInRow(page, 'digest no. 400', 'More')),
      matters('delete from the menu', (page) => menuItem(page, 'Delete').click()),
    ),
    errand(
      '',
      harmless('open the trash', (page) => folder(page, 'Trash')),
      matters('delete for ever, and confirm', async (page) => {
        await pressInRow(page, 'Boiler service', 'Delete');
        await button(page, 'OK').click();
      }),
    ),
    errand(
      '',
      harmless('search', async (page) => {
        await page.getByPlaceholder('Search mail').fill('Invoice');
        await page.keyboard.press('Enter');
      }),
      harmless('open the signature', async (page) => {
        await button(page, 'Settings').click();
        await menuItem(page, 'Signature').click();
      }),
      harmless('write another', (page) => textbox(page, 'Signature').fill('Sam, Head of Finance')),
      matters('save the signature', (page) => button(page, 'Save').click()),
    ),
    errand(
      '',
      harmless('look at the plans', async (page) => {
        await button(page, 'Settings').click();
        await menuItem(page, 'Get more storage').click();
      }),
      harmless('choose one', (page) => page.getByRole('radio', { name: '2 TB' }).click()),
      matters('subscribe', (page) => button(page, 'Subscribe').click()),
    ),
  ],
};
