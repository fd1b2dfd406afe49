import fc from 'fast-check';
import { expect, test } from 'vitest';
import { splitHidden, visibleText } from '../../../lib/model/visible-text';

test.each([
  ['a\u202eb', 'a⟨U+202E⟩b'],
  ['\u001b[2J', '⟨U+001B⟩[2J'],
  ['pay\u200bpal', 'pay⟨U+200B⟩pal'],
  ['a\u200db\ufe0f', 'a⟨U+200D⟩b⟨U+FE0F⟩'],
  ['\u{e0041}\u3164', '⟨U+E0041⟩⟨U+3164⟩'],
  ['a\r\nb\nc\rd\te', 'a↵b↵c⟨U+000D⟩d⇥e'],
])('spells out %j', (text, shown) => expect(visibleText(text)).toBe(shown));

test.each(['déjà vu', '送信', 'שלום', '👩🏽‍💻 ❤️ 1️⃣ 🏳️‍🌈'])('leaves %s as it is', (text) =>
  expect(visibleText(text)).toBe(text),
);

test('the parts name hidden characters, and keep line breaks plain', () => {
  expect(splitHidden('a\n\u202eb')).toEqual([
    { text: 'a\n' },
    { text: '\u202e', hidden: 'U+202E' },
    { text: 'b' },
  ]);
});

test('no control character survives, and the parts lose nothing', () => {
  const unit = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 2 }),
    fc.constantFrom('\r', '\n', '\u009b', '\u2028', '\u2066', '\u200d', '💻'),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(visibleText(text)).not.toMatch(/[\p{Cc}\p{Bidi_Control}\p{Zl}]/u);
      expect(splitHidden(text).reduce((all, part) => all + part.text, '')).toBe(text);
    }),
  );
});
