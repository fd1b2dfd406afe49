import browser from 'devtools-protocol/json/browser_protocol.json';
import js from 'devtools-protocol/json/js_protocol.json';
import { expect, test } from 'vitest';
import { floorOf, treatmentOf } from '../../../lib/relay/hiding/guards';
import { METHODS } from '../../../lib/relay/hiding/methods';

const command = (method: string, params = {}) => ({ id: 1, method, params });

test('every method of the protocol is in the table', () => {
  const methods = [...browser.domains, ...js.domains].flatMap(({ domain, commands }) =>
    commands.map(({ name }) => `${domain}.${name}`),
  );
  expect(methods.length).toBeGreaterThan(500);
  expect(methods.filter((method) => !METHODS.has(method))).toEqual([]);
});

test.each([
  ['Garden.water', {}],
  ['constructor', {}],
  ['Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: '/home/ada/bin' }],
])('%s asks with %j', (method, params) => {
  expect(treatmentOf(command(method, params))).toBe('ask');
});

test.each([
  ['https://chromewebstore.google.com/detail/x', true],
  ['https://chrome.google.com./webstore', true],
  ['filesystem:chrome-extension://x/temporary/a', true],
  ['\tFILE:///etc/hosts', true],
  ['mailto:ada@mail.example', true],
  ['about:blank#top', false],
  ['blob:https://shop.example/1', false],
  ['https://shop.example/?next=chrome://settings', false],
])('opening %j is on the floor: %s', (url, isDenied) => {
  expect(floorOf(command('Page.navigate', { url }), '/gate') !== undefined).toBe(isDenied);
});
