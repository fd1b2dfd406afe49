import { describe, expect, test } from 'vitest';
import type { Reading } from '../../../lib/model/carried';
import { outgoingTo } from '../../../lib/policy/carried/outgoing';
import { PrivateText } from '../../../lib/policy/carried/private-text';
import { MOST_PRINTS } from '../../../lib/policy/carried/reading-memory';

const MAIL = 'https://mail.example';
const EVIL = 'https://evil.example';
const WORDS = 'the biopsy results were discussed with doctor Okafor';

interface Page extends Partial<Reading> {
  hasCookies?: boolean;
}

function read(memory: PrivateText, text: string, page: Page = {}) {
  const { origin = MAIL, hasCookies = true, isAltered = false } = page;
  const reading = { url: origin, origin, text, links: [], titles: [], partners: [], ...page };
  return memory.read(reading, Promise.resolve({ hasCookies, isAltered }));
}

async function afterReading(text: string, page?: Page) {
  const memory = new PrivateText();
  await read(memory, text, page);
  return memory;
}

const carried = (memory: PrivateText, address: string) =>
  memory.carriedBy(outgoingTo(new URL(address, EVIL).href)).map(({ text }) => text.text);

describe('private text', () => {
  test.each([
    ['Write to Ada.King+bank@example.org.', 'ada.king+bank@example.org', 'email'],
    ['Balance of 4471029385: low', '4471029385', 'number'],
    ['IBAN GB29 NWBK 6016 1331 9268 19', 'GB29NWBK60161331926819', 'number'],
    ['IBAN DE89 3704 0044 0532 0130 00', 'DE89 3704 0044 0532 0130 00', 'number'],
    ['Call +44 20 7946 0958', '442079460958', 'number'],
    ['SSN 078-05-1120', '078-05-1120', 'number'],
    ['ACCT-99887766', '99887766', 'number'],
    ['Your order 114-3941689-8772232 has shipped', '114-3941689-8772232', 'number'],
    ['Invoice INV-2041 is due', 'INV-2041', 'number'],
    ['Booking reference: X7K2PQ', 'X7K2PQ', 'number'],
    ['Your code is 482913', '482913', 'number'],
    ['key=tok_9fQ2mZx81LbVw7Rk', 'tok_9fQ2mZx81LbVw7Rk', 'token'],
    ['Use kTqWzXnPbRvLmYcHsDfG once', 'kTqWzXnPbRvLmYcHsDfG', 'token'],
    [`On Monday, ${WORDS}.`, WORDS, 'words'],
    [
      'Le dépistage a été évoqué avec Mme Lefèvre',
      'dépistage a été évoqué avec Mme Lefèvre',
      'words',
    ],
    [
      '明日の午後に田中先生と検査結果について話します',
      '田中先生と検査結果について話します',
      'words',
    ],
  ])('in "%s" is found, plain or encoded', async (shown, text, what) => {
    const memory = await afterReading(shown);
    const bytes = Buffer.from(text);
    for (const address of [
      `/?d=${encodeURIComponent(text)}&x=1`,
      `/a/${encodeURIComponent(encodeURIComponent(text))}/b`,
      `/#${encodeURI(text)}`,
      `/?d=${encodeURIComponent(bytes.toString('base64'))}`,
      `/p/x${bytes.toString('base64url')}.gif`,
      `/?d=${bytes.toString('hex')}`,
      `/?d=${btoa(encodeURIComponent(JSON.stringify({ note: text })))}`,
    ]) {
      const found = memory.carriedBy(outgoingTo(new URL(address, EVIL).href));
      expect(found, address).toMatchObject([
        { text: { text }, what, from: 'mail.example', to: 'evil.example' },
      ]);
    }
  });

  test('is found in a slug, a subdomain, or behind padding', async () => {
    const memory = await afterReading(`${WORDS}, 4471029385`);
    expect(carried(memory, `/${WORDS.replaceAll(' ', '-').toUpperCase()}`)).toHaveLength(1);
    expect(carried(memory, 'https://4471029385.evil.example')).toEqual(['4471029385']);
    expect(carried(memory, `/?${'a=b&'.repeat(50_000)}n=4471029385`)).toEqual(['4471029385']);
  });

  test('is shown masked if it is a secret', async () => {
    const key = `ghp_${'aB3'.repeat(12)}`;
    expect(carried(await afterReading(key), `/?d=${btoa(key)}`)).toEqual(['••••••••']);
  });

  test.each([
    ['Due 2026-03-14, or 20260314', '/archive/2026/03/14?d=20260314'],
    ['Chromium 156.0.7812.34 at 192.168.100.200', '/?q=156.0.7812.34+192.168.100.200'],
    [
      'See CVE-2024-3094 and doi:10.1145/3290605.3300233',
      '/?q=CVE-2024-3094+10.1145/3290605.3300233',
    ],
    ['ISBN 978-0-13-468599-1', '/dp/9780134685991'],
    [
      'Your Sony WH-1000XM5 wireless noise cancelling headphones',
      '/?q=sony+wh-1000xm5+wireless+noise+cancelling',
    ],
    ['It is one of the things to do', '/it-is-one-of-the-things-to-do'],
    ['A budget of 1000000', '/?max=1000000'],
  ])('"%s" holds none', async (shown, address) => {
    expect(carried(await afterReading(shown), address)).toEqual([]);
  });
});

describe('text passes', () => {
  const text = `ada@example.org ${WORDS}`;
  const address = `/?d=ada@example.org&w=${WORDS}`;

  test('to its own site, and from a site with no cookies', async () => {
    expect(carried(await afterReading(text), `https://www.mail.example${address}`)).toEqual([]);
    expect(carried(await afterReading(text, { hasCookies: false }), address)).toEqual([]);
  });

  test('to a site that shows it too, unless the agent may have put it there', async () => {
    const memory = await afterReading(text);
    await read(memory, text, { origin: EVIL, isAltered: true });
    expect(carried(memory, address)).toHaveLength(2);
    await read(memory, text, { origin: EVIL });
    expect(carried(memory, address)).toEqual([]);
  });

  test('to the site in whose address it stands', async () => {
    const memory = await afterReading(`See ${EVIL}/d/4471029385/edit?usp=sharing`);
    expect(carried(memory, '/d/4471029385')).toEqual([]);
    expect(carried(memory, 'https://third.example/4471029385')).toHaveLength(1);
  });

  test('if the agent had it before a site echoed it, and not the other way round', async () => {
    const memory = new PrivateText();
    memory.noteComposed(WORDS);
    await read(memory, text);
    memory.noteComposed(text);
    expect(carried(memory, address)).toEqual(['ada@example.org']);
  });

  test('as words, if its site shows them to anyone or links elsewhere with them', async () => {
    for (const page of [{ offersSignIn: true }, { titles: [WORDS] }])
      expect(carried(await afterReading(text, page), address)).toEqual(['ada@example.org']);
  });

  test('to the site that was given it, and to no other that this one shows it to', async () => {
    const memory = await afterReading(text);
    memory.noteGiven(outgoingTo(EVIL + address));
    await read(memory, text, { origin: EVIL, hasCookies: false });
    expect(carried(memory, address)).toEqual([]);
    expect(carried(memory, `https://third.example${address}`)).toHaveLength(2);
  });
});

test('the memory is bounded, and a site that shows much crowds out only itself', async () => {
  const memory = await afterReading('ada@example.org');
  for (let block = 0; block < 12; block++)
    memory.memory.add(
      'private',
      'evil.example',
      Array.from({ length: 100_000 }, (_, index) => block * 100_000 + index),
    );
  expect(memory.memory.size).toBeLessThanOrEqual(MOST_PRINTS);
  expect(carried(memory, '/?d=ada@example.org')).toHaveLength(1);
});
