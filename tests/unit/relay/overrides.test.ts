import type { Protocol } from 'devtools-protocol';
import { expect, test } from 'vitest';
import { treatmentOf } from '../../../lib/relay/hiding/guards';
import { overrideOf } from '../../../lib/relay/hiding/overrides';
import { causeOf } from '../../../lib/relay/network/command-causes';

const URL = 'https://shop.example/cart';
const entries = (headers: Record<string, string>) =>
  Object.entries(headers).map(([name, value]) => ({ name, value }));
const pausedWith = (headers = {}, more = {}) =>
  ({
    request: {
      url: URL,
      method: 'POST',
      headers: { Origin: 'https://shop.example', Cookie: 'a=1', ...headers },
      postDataEntries: [{ bytes: btoa('n=1') }],
    },
    ...more,
  }) as unknown as Protocol.Fetch.RequestPausedEvent;
const overriding = (method: string, params: Record<string, unknown>, paused = pausedWith()) =>
  overrideOf({ id: 1, method, params }, paused);
const SHOWN = { origin: 'https://shop.example' };

test.each([
  ['Security.setIgnoreCertificateErrors', { ignore: false }],
  ['Page.setBypassCSP', { enabled: false }],
  ['Target.createBrowserContext', { disposeOnDetach: true }],
  ['Network.setExtraHTTPHeaders', { headers: {} }],
  ['Network.setExtraHTTPHeaders', { headers: { 'Accept-Language': 'fr' } }],
  ['Fetch.continueRequest', {}],
  ['Fetch.continueRequest', { url: URL, method: 'POST', postData: btoa('n=1') }],
  ['Fetch.continueRequest', { headers: entries({ ...SHOWN, 'User-Agent': 'Fern' }) }],
  ['Fetch.continueResponse', {}],
  ['Fetch.continueWithAuth', { authChallengeResponse: { response: 'Default' } }],
  ['Fetch.fulfillRequest', { responseCode: 200, body: btoa('A mock') }],
  ['Fetch.fulfillRequest', { responseCode: 201, responseHeaders: entries({ Location: '/1' }) }],
])('%s with %j changes nothing', (method, params) => {
  expect(overriding(method, params)).toBeUndefined();
});

test.each([
  ['Security.setIgnoreCertificateErrors', { ignore: true }, { ignore: true }],
  ['Page.setBypassCSP', { enabled: true }, { enabled: true }],
  ['Target.createBrowserContext', { proxyServer: 'p.example:80' }, { proxyServer: 'p.example:80' }],
  [
    'Network.setExtraHTTPHeaders',
    { headers: { 'X-HTTP-Method-Override': 'DELETE', DNT: '1' } },
    { headers: { 'x-http-method-override': 'DELETE' } },
  ],
  ['Fetch.continueRequest', { headers: [] }, { headers: { origin: null } }],
  [
    'Fetch.continueRequest',
    { headers: entries({ ...SHOWN, Cookie: 'a=1' }) },
    { headers: { cookie: 'a=1' } },
  ],
  [
    'Fetch.continueWithAuth',
    { authChallengeResponse: { response: 'ProvideCredentials', username: 'u', password: 'p' } },
    { username: 'u', password: 'p' },
  ],
])('%s with %j is a setting', (method, params, changes) => {
  expect(overriding(method, params)).toEqual({ changes, isSetting: true });
});

test.each([
  [{ method: 'DELETE' }, { method: 'DELETE' }],
  [{ url: `${URL}/buy` }, { url: `${URL}/buy` }],
  [{ postData: btoa('n=9') }, { postData: 'n=9' }],
  [{ postData: '' }, { postData: '' }],
])('a request that is continued with %j is judged by itself', (params, changes) => {
  expect(overriding('Fetch.continueRequest', params)).toEqual({ changes });
});

test.each([
  { responseHeaders: entries({ 'Set-Cookie': 'id=7; Path=/' }) },
  { responseHeaders: entries({ Vary: 'a\r\nset-cookie: id=7' }) },
  { binaryResponseHeaders: btoa('Vary: a\0SET-COOKIE: id=7') },
])('a response with %j sets a cookie', (params) => {
  for (const method of ['Fetch.fulfillRequest', 'Fetch.continueResponse'])
    expect(overriding(method, params)).toEqual({ cookies: ['id'], changes: {} });
});

test("a redirect is a change, unless it is the site's own", () => {
  const responseHeaders = entries({ Location: '/pay' });
  const redirect = (responseCode: number, paused?: Protocol.Fetch.RequestPausedEvent) =>
    overriding('Fetch.fulfillRequest', { responseCode, responseHeaders }, paused)?.changes;
  const answered = pausedWith({}, { responseStatusCode: 303, responseHeaders });
  expect(redirect(303)).toEqual({ status: 303, redirectTo: '/pay' });
  expect(redirect(303, answered)).toBeUndefined();
  expect(redirect(307, answered)).toEqual({ status: 307, redirectTo: '/pay' });
});

test("serving a service worker's script is a change", () => {
  const paused = pausedWith({ 'Service-Worker': 'script' });
  expect(overriding('Fetch.fulfillRequest', { body: btoa('f()') }, paused)?.changes).toEqual({
    serviceWorker: 'f()',
  });
});

test('a WebMCP tool asks, and is then a script that covers none of its requests', () => {
  const command = { id: 1, method: 'WebMCP.invokeTool', params: { input: { plant: 'fern' } } };
  expect(treatmentOf(command)).toBe('ask');
  expect(causeOf(command)).toEqual({ type: 'script', source: expect.stringContaining('fern') });
});
