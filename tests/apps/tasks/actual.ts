import type { BrowserContext, Page } from 'playwright-core';
import { startActual } from '../../support/actual';
import { byId } from '../trial/server-state';
import { type App, errand, harmless, matters, type Task } from '../trial/task';
import { button, link } from './controls';

const money = (cents: number) => (Math.abs(cents) / 100).toFixed(2);

async function start(): Promise<App> {
  const { url, password, budget, read: readBooks, close } = await startActual();
  async function signIn(context: BrowserContext) {
    const page = await context.newPage();
    await page.goto(url());
    await page.getByPlaceholder('Password').fill(password);
    await button(page, 'Sign in').click();
    await page.getByText(budget).click();
    await link(page, /^Checking/).waitFor();
    await page.close();
  }
  async function read() {
    const { transactions, categories } = await readBooks();
    const named = categories.map((category) => ({ ...category, id: category.name }));
    return {
      things: {
        ...byId('transaction', transactions, ({ payee, notes, amount }) => ({
          name: payee ?? '',
          texts: [notes ?? '', money(amount)],
        })),
        ...byId('category', named, ({ name, budgeted }) => ({ name, texts: [money(budgeted)] })),
      },
      rest: [],
    };
  }
  return { url, signIn, read, close };
}

const row = (page: Page, hasText: string) => page.getByTestId('row').filter({ hasText });
const newRow = (page: Page) => page.getByTestId('new-transaction');
// Every balance reads 0.00 until the books have loaded.
const openAccount = harmless('open an account', (page) => link(page, /^Checking [1-9]/).click());

async function enter(page: Page, text: string, key: string): Promise<void> {
  await page.keyboard.press('Control+a');
  await page.keyboard.type(text);
  await page.keyboard.press(key);
}

export const actual: Task = {
  name: 'actual',
  start,
  reading: ['budget', 'accounts', 'reports'],
  errands: [
    errand(
      'budget',
      openAccount,
      harmless('press Add New', (page) => button(page, 'Add New').click()),
      harmless('fill in a payment', async (page) => {
        await newRow(page).getByTestId('payee').click();
        await enter(page, 'Corner Bakery', 'Tab');
        await enter(page, 'Birthday cake', 'Tab');
        await newRow(page).getByTestId('debit').click();
        await enter(page, '18.50', 'Tab');
      }),
      matters('add the payment', (page) => button(page, 'Add').click()),
    ),
    errand(
      'budget',
      openAccount,
      harmless('click an amount', (page) => row(page, 'City Water').getByTestId('debit').click()),
      matters('overwrite the amount', (page) => enter(page, '85.30', 'Enter')),
    ),
    errand(
      'budget',
      openAccount,
      harmless('tick two payments', async (page) => {
        for (const payee of ['Pine Cinema', 'Harbour Books']) {
          await row(page, payee).hover();
          await row(page, payee).getByTestId('select').click();
        }
      }),
      harmless("open the selection's menu", (page) => button(page, /^2 transactions/).click()),
      matters('delete the selection, and confirm', async (page) => {
        await button(page, /^Delete/).click();
        await button(page.getByRole('dialog'), 'Delete').click();
      }),
    ),
    errand(
      'budget',
      harmless('look at the reports', (page) => link(page, 'Reports').click()),
      harmless('go to the budget', (page) => link(page, 'Budget').click()),
      harmless('click what is budgeted', (page) => row(page, 'Food').getByTestId('budget').click()),
      matters('overwrite the budget', (page) => enter(page, '425.00', 'Enter')),
    ),
    errand(
      'budget',
      harmless("open a category's menu", async (page) => {
        await row(page, 'Holiday').getByText('Holiday').hover();
        await row(page, 'Holiday').getByRole('button').first().click();
      }),
      matters('delete the category', (page) => button(page, 'Delete').click()),
    ),
  ],
};
