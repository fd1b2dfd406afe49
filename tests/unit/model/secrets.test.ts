import { expect, test } from 'vitest';
import { SHOWN } from '../../../lib/model/limits';
import { MASK, secretNamed, shownData, shownUrl, shownValue } from '../../../lib/model/secrets';

test.each([
  ['newPassword', 'password'],
  ['user[passwd]', 'password'],
  ['Mot de passe', 'password'],
  ['cc-number', 'card'],
  ['card_cvc', 'card'],
  ['one-time-code', 'one-time-code'],
  ['验证码', 'one-time-code'],
  ['api_key', 'key'],
  ['_csrf', 'key'],
  ['passenger', undefined],
  ['shipping', undefined],
  ['postal_code', undefined],
])('a field named %s holds %s', (name, secret) => {
  expect(secretNamed(name)).toBe(secret);
});

test.each([
  ['pay with 4242 4242 4242 4242 today', `pay with ${MASK} today`],
  ['4242-4242-4242-4242', MASK],
  ['378282246310005', MASK],
  [`key: ghp_${'a'.repeat(36)}`, `key: ${MASK}`],
  ['order 4242424242424241', 'order 4242424242424241'],
  ['call +33 6 12 34 56 78', 'call +33 6 12 34 56 78'],
])('%s is shown as %s', (raw, text) => {
  expect(shownValue(raw).text).toBe(text);
});

test('a mask does not tell the length of the secret', () => {
  expect(shownValue('a', 'password')).toEqual(shownValue('a'.repeat(40), 'password'));
});

test('a long value says how much is left out', () => {
  expect(shownValue('x'.repeat(SHOWN.valueLength + 7)).omitted).toBe(7);
});

test.each([
  ['user=ada&password=hunter2', `user=ada&password=${MASK}`],
  ['{"user":"ada","password":"hun\\"ter2"}', `{"user":"ada","password":"${MASK}"}`],
  ['form-data; name="otp"\r\n\r\n123456\r\n--', `form-data; name="otp"\r\n\r\n${MASK}\r\n--`],
])('the body %j is masked by the names in it', (raw, text) => {
  expect(shownData(raw).text).toBe(text);
});

test('a URL loses its credentials and tokens', () => {
  expect(shownUrl('https://ada:pw@example.com/a?q=1&access_token=abc')).toBe(
    `https://example.com/a?q=1&access_token=${MASK}`,
  );
});
