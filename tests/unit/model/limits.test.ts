import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { LIMITS, SHOWN } from '../../../lib/model/limits';

const sections = readFileSync(new URL('../../../docs/limits.md', import.meta.url), 'utf8').split(
  /^## /m,
);

test.each([
  ['What is refused', LIMITS],
  ['What a card leaves out', SHOWN],
])('the table under "%s" gives the numbers of the code', (heading, limits) => {
  const section = sections.find((text) => text.startsWith(heading)) ?? '';
  const rows = [...section.matchAll(/^\| `(\w+)` \| ([\d,]+) \|/gm)];
  const stated = rows.map(([, name, number = '']) => [name, Number(number.replaceAll(',', ''))]);
  expect(Object.fromEntries(stated)).toEqual(limits);
});
