import { expect, test } from 'vitest';
import { wholeNumber } from '../../../lib/ui/whole-number';

test.each(['3650', ' 3650 ', '3,650', '3.650', '3 650', '3\u202f650', '３６５０'])(
  '"%s" is 3650',
  (text) => {
    expect(wholeNumber(text)).toBe(3650);
  },
);

test.each(['', '1.5', '0.500', '-1', '1e3', '30 days', '3,65'])(
  '"%s" is no whole number',
  (text) => {
    expect(wholeNumber(text)).toBeUndefined();
  },
);
