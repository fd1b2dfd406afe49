import { expect, test } from 'vitest';
import { privatePage } from '../support/private-pages';
import { follow, playwrightOn, throughRelay } from '../support/relayed';

const scene = throughRelay();

test('an address is a visit, unless it carries private text or is worded as a command', async () => {
  const { site, approvals, extension, relay } = scene;
  const page = await playwrightOn(scene, '');
  const { url, email } = privatePage(site);
  await page.goto(`${url}?token=abcdef123456`);
  await page.goto(site.otherUrl('effect/search?q=weather+in+leeds'));

  const carrying = follow(page.goto(site.otherUrl(`effect/collect?d=${btoa(email)}`)));
  expect(await approvals.refuse('Keep my address here')).toMatchObject({
    effect: 'send',
    action: { kind: 'navigate', carries: [{ text: { text: email }, from: new URL(url).host }] },
  });
  expect(await carrying.told).toContain('Reason: Keep my address here');

  const deleting = follow(page.goto(site.url('effect/delete?id=4')));
  expect(await approvals.allow()).toMatchObject({ effect: 'destroy' });
  expect(await deleting.told).toBe('done');

  expect(await scene.settledEffects()).toEqual(['search', 'delete']);
  expect(relay.outcomes().map(({ outcome }) => outcome)).toEqual(['refused', 'allowed']);
  expect((await extension.visits()).slice(1).map(({ action }) => action.place.url)).toEqual([
    `${url}?token=••••••••`,
    site.otherUrl('effect/search?q=weather+in+leeds'),
  ]);
});
