import { expect, test } from 'vitest';
import { extensionAlone } from '../support/alone';
import { expectArrivesUnchanged } from '../support/arrives-unchanged';
import { heldRequests } from '../support/held-requests';

const alone = extensionAlone({ webdriver: false });
const { open, sent, changes, supervise, status, expectHeldThenSent } = heldRequests(alone);

test("a script's call into the page's queue waits for a card, and leaves once", async () => {
  const page = await open(`<script>
    const queue = [];
    setInterval(() => queue.splice(0).forEach((order) => post('/orders', order)), 20);
  </script>`);
  await page.evaluate(`queue.push('piano')`);
  await expectHeldThenSent('POST /orders piano');
  await expect.poll(() => page.evaluate('window.outcome')).toBe(200);
});

test('a request that waited arrives with the cookies and headers that it had', () =>
  expectArrivesUnchanged(alone.site, alone.page, open, () => alone.approvals.allow()));

test('an allowed click covers its request, though the agent reads the page meanwhile', async () => {
  const page = await open(`<button onclick="document.title = 'Saving';
    fetch('/effect.js').then(() => setTimeout(post, 300, '/notes', 'milk'))">Save</button>`);
  await page.click('button');
  await alone.approvals.allow('Save');
  await expect
    .poll(async () => [await page.evaluate(() => document.title), ...changes()])
    .toEqual(['Saving', 'POST /notes milk']);
  expect(await alone.records()).toHaveLength(1);
});

test('a refused request does not leave when supervision ends, and the person can still send', async () => {
  const page = await open(`<button onclick="post('/notes', 'mine')">Save</button><script>
    const order = async () => { if ((await post('/orders')) === 'failed') setTimeout(order, 50); };
  </script>`);
  await page.evaluate('void order()');
  await alone.approvals.refuse('No orders today');
  await expect.poll(() => page.evaluate('window.outcome')).toBe('failed');
  await supervise(false);
  expect(await status()).toMatchObject({ keepsUnsent: true });
  await page.click('button');
  await expect.poll(changes).toEqual(['POST /notes mine']);
  expect(await sent()).toEqual(['POST /notes mine']);
});
