import { expect, test, vi } from 'vitest';
import type { Approval } from '../../../lib/model/approval';
import { isLongEnough } from '../../../lib/model/reason';
import type { Overview } from '../../../lib/model/ui-messages';
import { Endings } from '../../../lib/ui/endings';
import { isHarmlessRun } from '../../../lib/ui/quieter-offer';
import { clickOn } from '../../support/sample-actions';

function card(...ids: string[]) {
  const endings = new Endings();
  const [first, ...together] = ids.map((id) => ({ id, action: clickOn(id) }));
  endings.follow({ approvals: [{ ...first, together } as Approval], endings: [] });
  const end = (...ended: Overview['endings']) => endings.follow({ approvals: [], endings: ended });
  return { endings, end, onRan: vi.fn() };
}

test('a yes is confirmed once, when its last step has run', () => {
  const { endings, end, onRan } = card('a', 'b');
  endings.expect(['a', 'b'], onRan);
  end({ id: 'a', outcome: 'allowed' });
  expect(onRan).not.toHaveBeenCalled();
  for (const _ of [1, 2]) end({ id: 'a', outcome: 'allowed' }, { id: 'b', outcome: 'allowed' });
  expect(onRan).toHaveBeenCalledOnce();
  expect(endings.setbacks.value).toEqual([]);
});

test('the first step that does not run is told, and nothing is confirmed', () => {
  const { endings, end, onRan } = card('a', 'b', 'c');
  endings.expect(['a', 'b', 'c'], onRan);
  end(
    { id: 'a', outcome: 'allowed' },
    { id: 'b', outcome: 'stale' },
    { id: 'c', outcome: 'withdrawn' },
  );
  expect(endings.setbacks.value).toMatchObject([{ id: 'b', allowed: true }]);
  expect(onRan).not.toHaveBeenCalled();
});

test('with no yes, only a change that the page may hold is told, once for the page', () => {
  const { endings, end, onRan } = card('a', 'b', 'c');
  endings.expect(['a'], onRan)();
  const held = { outcome: 'refused', pageMayHold: true } as const;
  end({ id: 'a', outcome: 'expired' }, { id: 'b', ...held }, { id: 'c', ...held });
  expect(endings.setbacks.value).toMatchObject([{ id: 'b', allowed: false }]);
});

test('a run of harmless actions counts back to the last refusal', () => {
  const read = { outcome: 'allowed', effect: 'read', because: { step: 'mode', text: '' } } as const;
  const four = Array(4).fill(read);
  expect(isHarmlessRun([...four, { ...read, effect: 'send' }, read])).toBe(true);
  expect(isHarmlessRun([...four, { ...read, effect: 'send' }])).toBe(false);
  expect(isHarmlessRun([...four, { ...read, outcome: 'refused' }, read])).toBe(false);
  expect(isHarmlessRun([...four, { ...read, because: { step: 'ask-rule', text: '' } }])).toBe(
    false,
  );
});

test.each([
  ['不要发送', true],
  ['やめて', true],
  ['안돼요', true],
  ['不要', false],
  [' four ', false],
  ['fiver', true],
])('the reason "%s" is long enough: %s', (reason, enough) => {
  expect(isLongEnough(reason)).toBe(enough);
});
