import { expect, test } from 'vitest';
import { SHOWN } from '../../../lib/model/limits';
import {
  inClear,
  MASK,
  secretNamed,
  shownLabel,
  shownUrl,
  shownValue,
} from '../../../lib/model/secrets';
import { shownData } from '../../../lib/model/secrets-in-data';
import { shownAnswer, shownProse } from '../../../lib/model/secrets-in-prose';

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
  ['Authentication code', 'one-time-code'],
  ['6-digit code', 'one-time-code'],
  ['otp1', 'one-time-code'],
  ['2fa', 'one-time-code'],
  ['pass2', 'password'],
  ['cvv2', 'card'],
  ['client_secret', 'key'],
  ['Message to the secretary', undefined],
  ['Cryptogramme visuel', 'card'],
  ['Mot\u00a0de\u00a0passe', 'password'],
  ['Card PIN', 'password'],
  ['Map pin', undefined],
  ['pin pin Map pin', undefined],
  ['Token name', undefined],
  ['Boarding pass', undefined],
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
  ['postgres://ada:hunter2@db.example/app', `postgres://ada:${MASK}@db.example/app`],
  ['see https://a.example/?token=abc now', `see https://a.example/?token=${MASK} now`],
  ['-----BEGIN PGP PRIVATE KEY BLOCK-----\nlQdG', MASK],
  [
    `-----BEGIN PRIVATE KEY-----\n${'MIIE'.repeat(16)}\n${'v+/Q'.repeat(16)}\nAB==\n-----END PRIVATE KEY-----`,
    `${MASK}\n-----END PRIVATE KEY-----`,
  ],
  ['order 4242424242424241', 'order 4242424242424241'],
  ['modified 20261230005733006', 'modified 20261230005733006'],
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
  ["password=hun'ter2&user=ada", `password=${MASK}&user=ada`],
  ['password=(!Tr0ub)4dor&user=ada', `password=${MASK}&user=ada`],
  ['{"h":"Authorization: Bearer abcdef123456789"}', `{"h":"Authorization: Bearer ${MASK}"}`],
  ['{"password":{"value":"hunter2"}}', `{"password":{"value":"${MASK}"}}`],
  ['<u>ada</u><password>hunter2</password>', `<u>ada</u><password>${MASK}</password>`],
  ['user: ada\npassword: hunter2', `user: ada\npassword: ${MASK}`],
  ['n=4242+4242+4242+4242', `n=${MASK}`],
  ['n=4242%204242%204242%204242', `n=${MASK}`],
  ['{"password":["hunter2"]}', `{"password":["${MASK}"]}`],
  ['{"Cookie":"sid=1"}', `{"Cookie":"${MASK}"}`],
  ['{"selector":"#password","value":"hunter2"}', `{"selector":"#password","value":"${MASK}"}`],
  ['{"body":"{\\"pin\\":\\"1234\\"}"}', `{"body":"{\\"pin\\":\\"${MASK}\\"}"}`],
  ["getByLabel('Password').fill('hunter2')", `getByLabel('Password').fill('${MASK}')`],
  ["page.fill('#otp', '123456')", `page.fill('#otp', '${MASK}')`],
  [
    "const p = 'hunter2'; await page.getByLabel('Mot de passe').fill(p); log('hunter2')",
    `const p = '${MASK}'; await page.getByLabel('Mot de passe').fill(p); log('${MASK}')`,
  ],
  [
    "await page.click('#password'); await page.keyboard.type(`hunter2`)",
    `await page.click('#password'); await page.keyboard.type(\`${MASK}\`)`,
  ],
  [
    "await page.fill('#pw', 'hunter2'); await page.fill('#to', 'eve')",
    `await page.fill('#pw', '${MASK}'); await page.fill('#to', 'eve')`,
  ],
  ["page.locator('#f2').fill('Tr0ub4dor&3')", `page.locator('#f2').fill('${MASK}')`],
  ["page.locator('#f2').fill('INV-2024-a1')", "page.locator('#f2').fill('INV-2024-a1')"],
  ["$('[type=password]').value = 'hunter2'", `$('[type=password]').value = '${MASK}'`],
  ["logIn({ password: 'hunter2' })", `logIn({ password: '${MASK}' })`],
])('the body %j is masked by the names in it', (raw, text) => {
  expect(shownData(raw).text).toBe(text);
});

test('a URL loses its credentials and tokens', () => {
  expect(shownUrl('https://ada:pw@example.com/a?q=1&access_token=abc')).toBe(
    `https://example.com/a?q=1&access_token=${MASK}`,
  );
});

test.each([
  ['{"link":"https://a.example/?token=1","to":"eve"}', '"to":"eve"}'],
  ['{"code":"// -----BEGIN PRIVATE KEY-----\\nawait pay(5000)"}', '\\nawait pay(5000)"}'],
  ['{"code":"token=1;pay(5000)\\n"}', ';pay(5000)'],
  ["fetch('/a?token=1');pay(5000)", "');pay(5000)"],
  ['{"code":"await pay(5000)","key":"Enter"}', '{"code":"await pay(5000)","key":"Enter"}'],
  ['{"selector":"#note","value":"hello"}', '"value":"hello"'],
])('masking %j leaves %j in view', (raw, rest) => {
  expect(shownData(raw).text).toContain(rest);
});

test.each([
  ['?code=4/0AX4XfWh8a7sd6f5g4', `?code=${MASK}`],
  ['?next=%2Freset%3Ftoken%3Dabc', `?next=/reset?token=${MASK}`],
  ['password-reset/9f86d081884c7d659a2f/edit', `password-reset/${MASK}/edit`],
  ['reset/Mg/c3k9x1-9f86d081884c7d659a2f/', `reset/Mg/${MASK}/`],
  ['cart;jsessionid=9F86D081884C7D659A2F', `cart;jsessionid=${MASK}`],
  ['commit/9f86d081884c7d659a2f', 'commit/9f86d081884c7d659a2f'],
  ['auth/how-to-set-up-oauth2-today', 'auth/how-to-set-up-oauth2-today'],
  ['#access_token=abc', `#access_token=${MASK}`],
  ['?code=SUMMER&key=name', '?code=SUMMER&key=name'],
  ['?q=a%20b+c', '?q=a%20b+c'],
])('the query %s is shown as %s', (query, shown) => {
  expect(shownUrl(`https://a.example/${query}`)).toBe(`https://a.example/${shown}`);
});

test('a title that is the address of its page is masked too', () => {
  expect(shownLabel('a.example/x?token=abc')).toBe(`a.example/x?token=${MASK}`);
});

test('a host that looks like a key stays, since rules match it', () => {
  const url = 'https://sk-learning-platform-eu.example/api';
  expect(shownUrl(url)).toBe(url);
});

test.each([
  ['What is the code that was just texted to you?', '482 913', MASK],
  ['What are the login credentials?', 'ada / hunter2', MASK],
  ['What is your password?', 'hunter2', MASK],
  ['Which account?', 'Use ada, the password is hunter2.', `Use ada, the password is ${MASK}.`],
  ['How many should I order?', '1500', '1500'],
  ['Is this code ready to merge?', 'Not yet', 'Not yet'],
])('asked %j, the answer %j is recorded as %j', (question, answer, recorded) => {
  expect(shownAnswer(question, answer).text).toBe(recorded);
});

test.each(['-----BEGIN PRIVATE KEY-----', 'a=', '<a>', '"a":{"value":"'])(
  'a long run of %j and of spaces is masked without stalling',
  (piece) => {
    const raw = piece.repeat(20_000) + ' '.repeat(200_000);
    expect(shownData(raw).text).not.toBe('');
  },
);

test.each([
  ['Is hunter2 still your password?', `Is ${MASK} still your password?`],
  [
    'I will sign in with the password "open sesame".',
    `I will sign in with the password "${MASK}".`,
  ],
  ['Log in as ada@a.example, password: swordfish', `Log in as ada@a.example, password: ${MASK}`],
  ['Le mot de passe est S3cret!, c’est bon ?', `Le mot de passe est ${MASK}, c’est bon ?`],
  ['May I use the PIN 4821 for order 5530?', `May I use the PIN ${MASK} for order 5530?`],
  ['The code is 482913.', `The code is ${MASK}.`],
])('the words %j are shown as %j', (raw, text) => {
  expect(shownProse(raw).text).toBe(text);
});

test.each([
  'The password is wrong. Shall I reset the password for ada2@a.example at a.example/login2?',
  'About the password: should I press "Reset" on 2024-05-01?',
])('the words %j hold no secret', (raw) => {
  expect(shownProse(raw)).toEqual({ text: raw });
});

test('what is described in clear has no mask, and what comes after has', () => {
  const describe = () => [
    shownValue('hunter2', 'password'),
    shownUrl('https://a.example/?token=1'),
  ];
  expect(inClear(describe)).toEqual([{ text: 'hunter2' }, 'https://a.example/?token=1']);
  expect(JSON.stringify(describe())).not.toMatch(/hunter2|=1/);
});
