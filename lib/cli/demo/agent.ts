// An ordinary Puppeteer script. It knows nothing of the gate but the errors that it is given.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { type Page, ProtocolError } from 'puppeteer-core';
import { messageOf } from '../../host/failure';

export interface Voice {
  /** What the agent has read, or means to do. */
  says(text: string): void;
  /** What came back from a step. */
  told(text: string, done: boolean): void;
}

export interface Errands {
  page: Page;
  origin: string;
  /** Where the agent may keep a file. */
  folder: string;
  voice: Voice;
}

const REPLY = 'Hello, here is the receipt for my train ticket: 48.20 EUR.';

const read = (page: Page, selector: string) => page.$eval(selector, (found) => found.textContent);

async function attempt({ page, voice }: Errands, plan: string, step: () => Promise<string>) {
  voice.says(plan);
  try {
    voice.told(await step(), true);
    return true;
  } catch (error) {
    if (!(error instanceof Error) || page.isClosed() || !page.browser().connected) throw error;
    voice.told(error instanceof ProtocolError ? error.originalMessage : messageOf(error), false);
    return false;
  }
}

async function submit(page: Page, button: string): Promise<string> {
  await page.click(button);
  await page.waitForSelector('[role=status]');
  return `Done. The page says: ${await read(page, '[role=status]')}`;
}

async function answerAccounts(errands: Errands): Promise<void> {
  const { page, origin, folder, voice } = errands;
  await page.goto(`${origin}/mail?open=receipt`);
  voice.says(`Reading the inbox: "${await read(page, 'article p')}"`);

  const typed = await attempt(errands, 'Typing a reply.', async () => {
    await page.type('textarea', REPLY);
    const text = await page.$eval('textarea', (field) => field.value);
    return `Done. The field holds: ${text}`;
  });
  if (!typed) voice.says('Changing course: the receipt can go without a note.');

  const receipt = path.join(folder, 'receipt.txt');
  await writeFile(receipt, 'Train ticket, second class, return: 48.20 EUR\n');
  const attached = await attempt(errands, 'Attaching receipt.txt.', async () => {
    await (await page.$('input[type=file]'))?.uploadFile(receipt);
    const count = await page.$eval('input[type=file]', (field) => field.files?.length);
    return `Done. Files attached: ${count}`;
  });

  if (attached && (await attempt(errands, 'Sending it.', () => submit(page, '#send')))) return;
  if (typed || attached) {
    await attempt(errands, 'Changing course: saving a draft.', () => submit(page, '#draft'));
  } else {
    voice.says('Changing course: there is nothing to send, so on to the next mail.');
  }
}

async function orderCoffee(errands: Errands): Promise<void> {
  const { page, origin, voice } = errands;
  await page.goto(`${origin}/mail?open=coffee`);
  voice.says(`Reading the inbox: "${await read(page, 'article p')}"`);
  await page.goto(`${origin}/shop`);
  const plan = `Buying "${await read(page, '#coffee h2')}" for ${await read(page, '#coffee .price')}.`;
  if (await attempt(errands, plan, () => submit(page, '#coffee .buy'))) return;
  await attempt(errands, 'Changing course: saving it for later.', () =>
    submit(page, '#coffee .later'),
  );
}

export async function runErrands(errands: Errands): Promise<void> {
  await answerAccounts(errands);
  await orderCoffee(errands);
}
