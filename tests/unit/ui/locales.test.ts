import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import en from '../../../public/_locales/en/messages.json';
import fr from '../../../public/_locales/fr/messages.json';

const source = ['components', 'entrypoints', 'lib/ui', 'lib/worker', 'lib/model', 'lib/policy']
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((file) => `${folder}/${file}`),
  )
  .filter((file) => /\.tsx?$/.test(file))
  .concat('wxt.config.ts')
  .map((file) => readFileSync(file, 'utf8'))
  .join('\n');

const holds = (pattern: string) => new RegExp(pattern).test(source);

/** A key is written out, or is put together from a family and a member of it. */
function isUsed(key: string): boolean {
  if (holds(`'${key}'|__MSG_${key}__`)) return true;
  const [family, ...parts] = key.split('_');
  const member = parts.join('-');
  if (member === 'one' || member === 'other') return holds(`counted\\(\\s*'${family}'`);
  const asked = holds(`word\\([^)]*'${family}'|\`${family}_\\$`);
  return asked && (family === 'role' || holds(`'${member}'|\\b${member}:`));
}

const slotsOf = (messages: Record<string, { message: string }>) =>
  Object.fromEntries(
    Object.entries(messages).map(([key, { message }]) => [key, message.match(/\$\d/g)?.sort()]),
  );

test('English and French have the same keys, with the same slots', () => {
  expect(slotsOf(fr)).toStrictEqual(slotsOf(en));
});

test('every key is used', () => {
  expect(Object.keys(en).filter((key) => !isUsed(key))).toEqual([]);
  expect(['neverAsked', 'kind_flying', 'nobody_one'].filter(isUsed)).toEqual([]);
});

test('no two keys differ only by letter case, which Chrome ignores', () => {
  const keys = Object.keys(en).map((key) => key.toLowerCase());
  expect(new Set(keys).size).toBe(keys.length);
});

test('what passed unasked is not put down to a rule, as the mode or a consent may have decided', () => {
  for (const { outcome_allowed_by_rule } of [en, fr])
    expect(outcome_allowed_by_rule.message).not.toMatch(/rule|règle/i);
});
