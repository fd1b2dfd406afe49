import { expect, test } from 'vitest';
import { KnownSecrets } from '../../../lib/model/known-secrets';
import { MASK, SECRETS } from '../../../lib/model/secrets';
import type { KnownSecret } from '../../../lib/model/value';

const secret = (text: string, more?: Partial<KnownSecret>): KnownSecret => ({
  text,
  kind: 'password',
  slot: text,
  source: 'https://a.example',
  isPersons: true,
  ...more,
});

function masked(text: string, ...secrets: KnownSecret[]): string {
  const known = new KnownSecrets();
  for (const each of secrets) known.learn(each);
  return known.mask(text, () => MASK);
}

const PASSWORD = 'Tr0ub "&\\é/<4>+dor';
const inJson = (text: string) => JSON.stringify(text).slice(1, -1);

test.each([
  ['plain', PASSWORD],
  ['in a URL', encodeURIComponent(PASSWORD)],
  ['in a URL in a URL', encodeURIComponent(encodeURIComponent(PASSWORD))],
  ['in lower-case escapes', encodeURIComponent(PASSWORD).replace(/%../g, (e) => e.toLowerCase())],
  ['in a form', new URLSearchParams({ '': PASSWORD }).toString().slice(1)],
  ['in JSON', inJson(PASSWORD)],
  ['in JSON in JSON', inJson(inJson(PASSWORD))],
  ['in JSON in a form', encodeURIComponent(inJson(PASSWORD))],
  ['in ASCII JSON', 'Tr0ub \\"\\u0026\\\\\\u00e9\\/\\u003c4\\u003E+dor'],
  ['in HTML', 'Tr0ub &quot;&amp;\\é/&lt;4&gt;+dor'],
  ['as bytes', Buffer.from(PASSWORD).toString('latin1')],
])('a secret is masked %s', (_, spelled) => {
  expect(masked(`x${spelled}y`, secret(PASSWORD))).toBe(`x${MASK}y`);
});

test.each(['', 'a:', 'ada:'])('a secret is masked in Base64, after %j', (before) => {
  const encoded = Buffer.from(`${before}${PASSWORD}!`).toString('base64');
  const rest = masked(encoded, secret(PASSWORD)).split(MASK);
  expect(rest).toHaveLength(2);
  expect(rest.join('').length).toBeLessThan(12);
});

test.each([
  ['admin', 'user=ada&pw=admin&x=1', `user=ada&pw=${MASK}&x=1`],
  ['admin', '{"pw":"admin"}', `{"pw":"${MASK}"}`],
  ['admin', '- textbox "Password": admin\n', `- textbox "Password": ${MASK}\n`],
  ['admin', 'ask the admin at /admin/users', 'ask the admin at /admin/users'],
  ['pass', '<input name="pass" value="pass">', `<input name="pass" value="${MASK}">`],
  ['pass', '{"pass":"pass"}', `{"pass":"${MASK}"}`],
  ['123', 'Order 123 costs 1123.00', 'Order 123 costs 1123.00'],
  ['123', '123', MASK],
  ['482913', 'your code 482913, not 14829130', `your code ${MASK}, not 14829130`],
  ['482913', 'c=%22482913%22', `c=%22${MASK}%22`],
  ['acme2024', 'https://acme2024.example/?p=acme2024', `https://acme2024.example/?p=${MASK}`],
  ['ab', 'ab', 'ab'],
])('with the secret %j, %j becomes %j', (text, given, shown) => {
  expect(masked(given, secret(text))).toBe(shown);
});

test('a card number is masked however its digits are grouped', () => {
  const card = secret('6011 0000 1234', { kind: 'card' });
  expect(masked('601100001234 or 6011-0000-1234', card)).toBe(`${MASK} or ${MASK}`);
});

test('what is half typed gives way to the whole', () => {
  const [half, whole] = [secret('hunt', { slot: 'a' }), secret('hunter22', { slot: 'a' })];
  expect(masked('"hunt" "hunter22"', half, whole)).toBe(`"hunt" "${MASK}"`);
});

test('a secret that holds another is masked whole', () => {
  expect(masked('hunter22-more', secret('hunter22'), secret('hunter22-more'))).toBe(MASK);
});

test('a site with countless secrets forgets its own, and no other site’s', () => {
  const known = new KnownSecrets();
  known.learn(secret('hunter22'));
  for (let n = 0; n < 2 * SECRETS.most; n++)
    known.learn(secret(`flood-${n}`, { source: 'https://b.example' }));
  expect(known.all()).toHaveLength(SECRETS.most);
  expect(known.mask('hunter22', () => MASK)).toBe(MASK);
});

test.each(['\\', '\\"', '%25', '&amp;', 'é', ' a', '%5C'])(
  'a secret made of %j does not stall the search',
  (piece) => {
    const text = `${piece.repeat(400)}?`.repeat(20);
    expect(masked(`${text}end`, secret(`${piece.repeat(200)}!end`))).toBe(`${text}end`);
  },
);
