import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Action } from '../../../lib/model/action';
import type { HeldRequest } from '../../../lib/model/request';
import { MASK } from '../../../lib/model/secrets';
import { classify } from '../../../lib/policy/classify';
import { type Change, describeRequest } from '../../../lib/policy/requests/describe';
import { isSitesOwn, statedEffect } from '../../../lib/policy/requests/meaning';
import { scoreRoutes } from '../../support/routes';
import { placeAt, requestOf, SHOP } from './samples';

const read = (body: string, more: Partial<HeldRequest> = {}, changed: Change[] = []) =>
  describeRequest(
    { method: 'POST', url: `${SHOP}/api`, via: 'fetch', body, ...more },
    placeAt(SHOP),
    changed,
  );
const pairs = (...args: Parameters<typeof read>) =>
  read(...args).fields?.map(({ name, value }) => `${name}=${value.text}`);
const part = (head: string, text: string) =>
  `--x\r\nContent-Disposition: form-data; ${head}\r\n\r\n${text}\r\n`;

describe('a body', () => {
  test.each([
    ['JSON', '{"to":["a","b"],"mail":{"n":1}}', ['to[0]=a', 'to[1]=b', 'mail.n=1']],
    ['JSON with a long id', '{"id":1234567890123456789012}', ['id=1234567890123456789012']],
    ['a form', 'title=Caf%C3%A9+noir&n=2', ['title=Café noir', 'n=2']],
    ['JSON in a form', 'data=%7B%22a%22%3A1%7D', ['data.a=1']],
    ['a Socket.IO frame', '42["say",{"text":"hi"}]', ['[0]=say', '[1].text=hi']],
    ['XML', '<?xml version="1.0"?><a><b>x &amp; y</b></a>', ['b=x & y']],
    [
      'multipart',
      `${part('name="title"', 'Hello')}${part('name="f"; filename="a.txt"', 'text')}--x--`,
      ['title=Hello', 'f=a.txt'],
    ],
  ])('of %s is read as named fields', (_, body, fields) => expect(pairs(body)).toEqual(fields));

  test('leads with what the agent typed, and says what that overwrites', () => {
    const changed = [{ text: 'New words', was: 'Old words' }];
    expect(read('{"id":7,"html":"<p>New words</p>"}', {}, changed).fields).toEqual([
      {
        name: 'html',
        value: { text: '<p>New words</p>' },
        typed: true,
        was: { text: 'Old words' },
      },
      { name: 'id', value: { text: '7' } },
    ]);
  });

  test('holds no secret, whatever the request calls it', () => {
    const typed = 'tr0ub4dor &3';
    const changed: Change[] = [{ text: typed, secret: 'password' }];
    for (const body of [JSON.stringify({ p: typed }), String(new URLSearchParams({ p: typed }))]) {
      const url = `${SHOP}/in?p=${encodeURIComponent(typed)}`;
      expect(JSON.stringify(read(body, { url }, changed))).not.toContain('tr0ub4dor');
    }
    expect(pairs('{"password":"hunter22"}')).toEqual([`password=${MASK}`]);
    expect(JSON.stringify(read('{"password":"hunter22"}'))).not.toContain('hunter22');
  });

  test('is said to be unreadable when it is binary or partly unseen', () => {
    expect(read('\u0000\u0001')).toMatchObject({ unreadable: true });
    expect(read('a=1', { hasUnseenPart: true })).toMatchObject({ unreadable: true });
    expect(read('a=1').unreadable).toBeUndefined();
  });

  test('is bounded, and still says that it deletes at its very end', () => {
    const rows = Array.from({ length: 5_000 }, (_, id) => ({ id, text: 'word '.repeat(40) }));
    const action = read(JSON.stringify({ rows, deleted: true }));
    expect(JSON.stringify(action).length).toBeLessThan(300_000);
    expect(statedEffect(action)?.effect).toBe('destroy');
    expect(() => read(`${'['.repeat(50_000)}1${']'.repeat(50_000)}`)).not.toThrow();
  });

  test('of any text makes an action', () =>
    fc.assert(
      fc.property(fc.oneof(fc.json(), fc.string({ unit: 'binary' })), fc.webUrl(), (body, url) => {
        const action = read(body, { url });
        Action.parse(action);
        statedEffect(action);
        isSitesOwn(action);
      }),
    ));
});

describe('what a request says that it does', () => {
  test.each<[string, string | object | undefined, string | undefined]>([
    ['POST /api/items', { a: 1 }, undefined],
    ['POST /api/search', { q: 'delete my account' }, 'read'],
    ['POST /1/indexes/products/query', { params: 'query=shoe' }, 'read'],
    ['POST /logs/_search', { size: 10 }, 'read'],
    ['GET /account/validate', undefined, 'read'],
    ['POST /x', { modified: '4111111111111111' }, undefined],
    ['POST /x', { card: { number: '4111111111111111' } }, 'money'],
    ['POST /api/sync', { since: 7, clientId: 'a' }, 'read'],
    ['POST /api/sync', { since: 7, title: 'New' }, undefined],
    ['POST /mirrors/7/sync', {}, undefined],
    ['POST /api/autocomplete', 'q=ab', 'read'],
    ['POST /users/info', { id: 7 }, 'read'],
    ['POST /users/info', { bio: 'Hello' }, undefined],
    ['POST /search/alerts', { q: 'shoes' }, undefined],
    ['POST /folders/7/list', { name: 'Mine' }, undefined],
    ['POST /rpc', { jsonrpc: '2.0', method: 'host.get' }, 'read'],
    ['POST /rpc', [{ method: 'host.get' }, { method: 'host.delete' }], 'destroy'],
    ['POST /rpc', [{ method: 'host.get' }, { method: 'host.frobnicate' }], undefined],
    ['POST /rpc', { method: 'getOrCreateUser' }, undefined],
    ['POST /rpc', { method: 'getAndFrobnicate' }, undefined],
    ['POST /web/dataset/call_kw', { method: 'call', params: { method: 'search_read' } }, 'read'],
    ['POST /web/dataset/call_kw', { method: 'call', params: { method: 'unlink' } }, 'destroy'],
    ['POST /trpc/post.list,post.delete', {}, 'destroy'],
    ['POST /graphql', { query: '{ deletedPosts { id } }' }, 'read'],
    ['POST /graphql', { query: 'mutation GetPost { post: deletePost(id: 1) }' }, 'destroy'],
    ['POST /graphql', { query: 'mutation { getAway }' }, undefined],
    ['POST /graphql', [{ query: '{ me }' }, { query: 'mutation { sendMail }' }], 'send'],
    ['POST /api/query', { sql: 'select * from a' }, 'read'],
    ['POST /api/query', { sql: 'select 1; drop table a' }, 'destroy'],
    ['POST /wp-admin/admin-ajax.php', 'action=delete-comment&id=3', 'destroy'],
    ['POST /wp-admin/admin-ajax.php', 'action=inline-save', 'write'],
    ['POST /mail/apply', { action: 'read', ids: [1] }, 'write'],
    ['POST /a/b/markup', 'mode=comment&text=Hello', 'read'],
    ['POST /docs/intro/markdown', { text: 'Hello' }, undefined],
    ['POST /a/b/issues/status', 'action=close&issue_ids=4', 'send'],
    ['POST /posts/7', '_method=delete', 'destroy'],
    ['POST /posts/7', { status: 'publish' }, 'send'],
    ['POST /posts/7', { status: 'trash' }, 'destroy'],
    ['POST /api/drafts', { body: 'Hello' }, 'write'],
    ['POST /api/drafts/7/send', {}, 'send'],
    ['POST /api/orders', {}, 'money'],
    ['PUT /api/search', {}, 'write'],
    ['WEBSOCKET /live', { type: 'deleteCard', id: 1 }, 'destroy'],
    ['WEBSOCKET /search', { id: 1 }, undefined],
  ])('%s %j: %s', (line, body, effect) =>
    expect(statedEffect(requestOf(line, body))?.effect).toBe(effect),
  );

  test('an autosave is a write until it overwrites', () => {
    const saving = (was?: string) =>
      statedEffect(read('{"text":"One two"}', { method: 'PUT' }, [{ text: 'One two', was }]));
    expect([saving(), saving('One'), saving('Three')].map((each) => each?.effect)).toEqual([
      'write',
      'write',
      'unknown',
    ]);
  });

  test('only a save with a sign of being private passes as a write', () => {
    const lines = ['PUT /api/drafts/7', 'PUT /api/users/7', 'PUT https://a.example/drafts/7'];
    expect(lines.map((line) => classify(requestOf(line, {})).effect)).toEqual([
      'write',
      'send',
      'send',
    ]);
  });

  test('no published write is taken for a read, and 85% of the reads are known', () => {
    const scores = scoreRoutes();
    // These count as writes only because Temporal binds them to POST.
    expect(scores.flatMap(({ passedWrites }) => passedWrites)).toEqual([
      'QueryWorkflow',
      'ValidateWorkerDeploymentVersionComputeConfig',
      'FetchWorkerConfig',
    ]);
    const count = (list: 'reads' | 'unknownReads') => scores.flatMap((api) => api[list]).length;
    expect(count('unknownReads') / count('reads')).toBeLessThan(0.15);
  });
});

test.each<[string, string | object | undefined, boolean]>([
  ['POST https://www.google-analytics.com/g/collect', 'en=page_view', true],
  ['POST https://o1.ingest.sentry.io/api/1/envelope/', {}, true],
  ['POST /api/telemetry', { event: 'open' }, true],
  ['POST /wp-admin/admin-ajax.php', 'action=heartbeat', true],
  ['POST /wp-admin/admin-ajax.php', 'action=heartbeat&data[wp_autosave][content]=x', false],
  ['POST /wp-admin/admin-ajax.php', 'action=wp-remove-post-lock', true],
  ['POST /api', 'action=removeLock', false],
  ['POST /oauth/token', 'grant_type=refresh_token&refresh_token=abc', true],
  ['POST /oauth/token', 'grant_type=password&password=abc', false],
  ['WEBSOCKET /live', { type: 'ping' }, true],
  ['WEBSOCKET /live', { type: 'say' }, false],
  ['PUT /api/users/me/ui-state', { sidebar: 'closed' }, true],
  ['POST /users/me', { meta: { persisted_preferences: { panels: ['tags'] } } }, true],
  ['POST /users/me', { editor_prefs: { wide: true }, email: 'eve@mail.example' }, false],
  ['PUT /api/preferences', { newsletter: true }, false],
  ['DELETE /api/ui-state', undefined, false],
  ['POST /log', { client: 'web', events: [{ name: 'trash', at: 1 }] }, true],
  ['POST /api/logs', { level: 'warn', message: 'Slow' }, true],
  ['POST /api/log', { hours: 3 }, false],
  ['POST /projects/7/log', { level: 2 }, false],
  ['POST /api/events', [{ type: 'page_view' }, { type: 'click' }], true],
  ['POST /api/events', [{ type: 'page_view' }, { type: 'TodoDone' }], false],
  ['POST /api/events', { name: 'Birthday' }, false],
  ['POST /invoices/7/collect', {}, false],
  ['DELETE /api/analytics', undefined, false],
  ['POST /settings/analytics', { enabled: true }, false],
  ['POST /offers/12/negotiate', { price: 5 }, false],
  ['POST /hubs/chat/negotiate?negotiateVersion=1', undefined, true],
  ['POST /api/items', {}, false],
])("%s %j is the site's own: %s", (line, body, own) =>
  expect(isSitesOwn(requestOf(line, body))).toBe(own),
);
