import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  addressOf,
  isBareName,
  parseSite,
  siteGrants,
  siteOf,
  siteRestricts,
} from '../../../lib/policy/site';

function reach(site: string, url: string) {
  const address = addressOf(url);
  if (!address) throw new Error(`${url} has no address`);
  return { grants: siteGrants(site, address), restricts: siteRestricts(site, address) };
}

describe('writing a site', () => {
  test.each([
    ['example.com', 'example.com'],
    ['  Example.COM\t', 'example.com'],
    ['example. com', 'example.com'],
    ['\u200bexample.com\u00a0', 'example.com'],
    ['"example.com",', 'example.com'],
    ['example.com.', 'example.com'],
    ['example.com/', 'example.com'],
    ['//example.com', 'example.com'],
    ['http://example.com', 'example.com'],
    ['HTTPS://Example.com/a b?q=1#top', 'https://example.com'],
    ['https://example.com/login?next=https://other.test/', 'https://example.com'],
    ['https://me:secret@example.com:8443/', 'https://example.com:8443'],
    ['https://example.com@evil.test', 'https://evil.test'],
    ['example.com:443', 'example.com:443'],
    ['example.com:80', 'example.com:80'],
    ['*.Example.com', '*.example.com'],
    ['* .example.com', '*.example.com'],
    ['.example.com', '*.example.com'],
    ['*://*.example.com/*', '*.example.com'],
    ['*.me.github.io', '*.me.github.io'],
    ['*.localhost:3000', '*.localhost:3000'],
    ['LocalHost : 3000', 'localhost:3000'],
    ['localhost:*', 'localhost'],
    ['data:8080/app', 'data:8080'],
    ['xn--bank-.com', 'xn--bank-.com'],
    ['my_service', 'my_service'],
    ['127.0.0.1:8080', '127.0.0.1:8080'],
    ['::1', '[::1]'],
    ['http://[0:0:0:0:0:0:0:1]:3000/', '[::1]:3000'],
    ['ｅｘａｍｐｌｅ。ｃｏｍ：８０８０', 'example.com:8080'],
  ])('%j is %s', (text, site) => expect(parseSite(text)).toEqual({ ok: true, site, shown: site }));

  test.each(['BÜCHER.example', 'bu\u0308cher.example', 'xn--bcher-kva.example'])(
    '%s is stored in ASCII and shown in Unicode',
    (text) =>
      expect(parseSite(text)).toEqual({
        ok: true,
        site: 'xn--bcher-kva.example',
        shown: 'bücher.example',
      }),
  );

  test.each([
    ['empty', ['', '  ']],
    ['several', ['a.com b.com', 'a.com,b.com', 'https://a.com/ https://b.com', 'a:1, a:2']],
    ['several', ['https://a.com, https://b.com', 'a.com/ b.com', 'localhost, a.com']],
    ['scheme', ['ftp://a.com', 'file:///tmp/a', 'chrome://settings', 'about:blank']],
    ['port', ['a.com:0', 'a.com:70000', 'a.com:http']],
    ['wildcard', ['*', '*example.com', 'a.*.com', 'example.*', '*.127.0.0.1', '192.168.*.*']],
    ['public-suffix', ['*.com', '*.co.uk', '*.github.io', '.com', '*.test', '*.рф']],
    ['invalid', ['my site', 'a..com', '3000', '10.1', '300.1.1.1', 'me@a.com', 'https://']],
    ['invalid', ['https//a.com', 'https:/a.com', '/path', 'a!.com', '10.0.0.0/8']],
  ])('is rejected as %s: %j', (cause, texts) => {
    for (const text of texts) expect(parseSite(text), text).toMatchObject({ ok: false, cause });
  });

  test('a message quotes the text safely, without a password', () => {
    expect(JSON.stringify(parseSite('a\u001b[2J.com'))).toContain('a⟨U+001B⟩[2J.com');
    expect(JSON.stringify(parseSite('ftp://me:hunter2@a.com'))).not.toContain('hunter2');
  });

  test('a huge paste is refused', () =>
    expect(parseSite('a. '.repeat(1_000_000))).toMatchObject({ ok: false, cause: 'invalid' }));
});

describe('matching', () => {
  test.each([
    ['example.com', 'https://example.com', true, true],
    ['example.com', 'http://example.com:8080', true, true],
    ['example.com', 'https://example.com./', true, true],
    ['example.com', 'blob:https://example.com/1', true, true],
    ['example.com', 'https://www.example.com', true, true],
    ['example.com', 'https://mail.example.com', false, true],
    ['example.com', 'https://example.com.evil.test', false, false],
    ['example.com', 'https://notexample.com', false, false],
    ['www.example.com', 'https://example.com', false, true],
    ['www.example.com', 'https://mail.example.com', false, false],
    ['github.io', 'https://www.github.io', false, true],
    ['https://example.com', 'http://example.com', false, true],
    ['*.example.com', 'https://example.com', true, true],
    ['*.example.com', 'https://a.b.example.com', true, true],
    ['example.com:443', 'https://example.com', true, true],
    ['example.com:443', 'http://example.com', false, false],
    ['localhost', 'http://localhost:5173', true, true],
    ['localhost', 'http://app.localhost', false, false],
    ['localhost:3000', 'http://localhost:3000', true, true],
    ['localhost:3000', 'http://localhost:30000', false, false],
    ['localhost:3000', 'http://127.0.0.1:3000', false, false],
    ['[::1]', 'http://[::1]:3000', true, true],
    ['bücher.example', 'https://xn--bcher-kva.example', true, true],
    ['*.com', 'https://example.com', false, false],
  ])('%s and %s: grants %s, restricts %s', (site, url, grants, restricts) =>
    expect(reach(site, url)).toEqual({ grants, restricts }),
  );

  test.each([
    ['https://example.com', 'example.com'],
    ['http://example.com.:3000', 'example.com:3000'],
    ['http://[::1]:3000', '[::1]:3000'],
    ['null', ''],
    ['', ''],
  ])('the site of %j is %j', (origin, site) => expect(siteOf({ origin })).toBe(site));
});

describe('for any site', () => {
  const label = fc.stringMatching(/^[a-z][a-z0-9üé]{0,8}$/);
  const domain = fc
    .tuple(label, fc.constantFrom('com', 'co.uk', 'github.io', 'test'))
    .map(([name, suffix]) => `my-${name}.${suffix}`);
  const port = fc.integer({ min: 1, max: 65_535 });
  const spaces = fc.constantFrom('', ' ', '\t ', '\u00a0');

  test('every way of writing it is the same site, and matches it', () => {
    const scheme = fc.constantFrom('', 'http://', 'HTTP://', '*://');
    const path = fc.constantFrom('', '/', '/a/b?c=d#e', '/*');
    const written = fc
      .tuple(domain, port)
      .chain(([host, number]) =>
        fc
          .tuple(spaces, scheme, fc.mixedCase(fc.constant(host)), path, spaces)
          .map(([a, b, name, c, d]) => [`${host}:${number}`, `${a}${b}${name}:${number}${c}${d}`]),
      );
    fc.assert(
      fc.property(written, ([clean = '', messy = '']) => {
        expect(parseSite(messy)).toMatchObject({ ok: true, shown: clean });
        expect(reach(messy, `https://${clean}`).grants).toBe(true);
      }),
    );
  });

  test('a name that only contains it never matches', () => {
    fc.assert(
      fc.property(domain, label, fc.constantFrom('', '*.', 'www.'), (host, other, prefix) => {
        for (const url of [
          `https://${host}.${other}.test`,
          `https://${other}${host}`,
          `https://${host}@${other}.example`,
          `https://${other}.example/${host}`,
        ])
          expect(reach(prefix + host, url)).toEqual({ grants: false, restricts: false });
      }),
    );
  });

  test('a port matches only itself', () => {
    fc.assert(
      fc.property(domain, port, port, (host, a, b) => {
        expect(reach(`${host}:${a}`, `http://${host}:${b}`).restricts).toBe(a === b);
      }),
    );
  });

  test('a restriction reaches all that a grant does', () => {
    const prefix = fc.constantFrom('', '*.', 'www.', 'a.', 'https://');
    const start = fc.constantFrom('http://', 'https://', 'https://www.', 'http://b.a.');
    fc.assert(
      fc.property(domain, prefix, start, (host, before, urlStart) => {
        const { grants, restricts } = reach(before + host, urlStart + host);
        expect(restricts || !grants).toBe(true);
      }),
    );
  });

  test('any text is rejected, or reads back as the same site', () => {
    const unit = fc.constantFrom(...'aü1.:/*[] @-%', 'com', 'https://', 'xn--', '::1');
    fc.assert(
      fc.property(fc.oneof(fc.string({ unit }), fc.string({ unit: 'binary' })), (text) => {
        const parsed = parseSite(text);
        if (!parsed.ok) return void expect(parsed.message).not.toMatch(/\p{Cc}/u);
        expect(parseSite(parsed.site)).toEqual(parsed);
        expect(parseSite(parsed.shown)).toEqual(parsed);
      }),
      { numRuns: 2_000 },
    );
  });
});

test('a name with no dot is bare, unless it is localhost or an address', () => {
  const sites = ['gmail', 'com', 'https://wiki:8080', 'gmail.com', 'localhost:3000', '[::1]', ''];
  expect(sites.filter(isBareName)).toEqual(['gmail', 'com', 'https://wiki:8080']);
});
