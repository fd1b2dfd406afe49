import { expect, test } from 'vitest';
import type { RuleTerms } from '../../../lib/model/policy';
import { type Futility, futilityOf } from '../../../lib/policy/futility';

test.each<[Partial<RuleTerms>, Futility | undefined]>([
  [{ effects: ['money'] }, 'needs-consent'],
  [{ kinds: ['click'], effects: ['destroy', 'security'] }, 'needs-consent'],
  [{ kinds: ['credentials'] }, 'needs-consent'],
  [{ kinds: ['upload'] }, 'needs-send'],
  [{ kinds: ['checkpoint', 'question'] }, 'out-of-reach'],
  [{ kinds: ['tool'] }, 'out-of-reach'],
  [{ verdict: 'ask', kinds: ['question'] }, 'out-of-reach'],
  [{}, undefined],
  [{ effects: ['send', 'money'] }, undefined],
  [{ kinds: ['click', 'question'] }, undefined],
  [{ kinds: ['upload'], effects: ['send'] }, undefined],
  [{ site: undefined, kinds: ['tool'], tool: 'save_pdf' }, undefined],
  [{ verdict: 'ask', effects: ['money'] }, undefined],
  [{ verdict: 'deny', kinds: ['question'] }, undefined],
])('an allow rule changed to %j is futile as %s', (terms, futility) => {
  expect(futilityOf({ verdict: 'allow', site: 'c.com', ...terms })).toBe(futility);
});
