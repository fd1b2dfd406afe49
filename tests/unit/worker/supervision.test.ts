import { expect, test } from 'vitest';
import { SavedSupervision, Supervision } from '../../../lib/worker/tabs/supervision';

function supervising(saved = SavedSupervision.parse({})) {
  const ended: string[] = [];
  const listener = {
    statusChanged() {},
    changed() {},
    spellEnded: (id: string) => ended.push(id),
  };
  const supervision = new Supervision(saved, false, listener);
  return {
    supervision,
    ended,
    reason: (tab: number) => supervision.reasonFor(supervision.get(tab)),
  };
}

test('an ordinary tab leaves no trace', () => {
  const { supervision } = supervising();
  supervision.update(1, { windowId: 7, url: 'https://private.example/' });
  expect(supervision.known()).toEqual([]);
});

test('a session is one spell: it outlasts Take over and the worker, but not supervision', () => {
  const { supervision, ended } = supervising();
  supervision.update(1, { mark: 'tab' });
  const session = supervision.sessionOf(1);
  supervision.update(1, { takenOver: true });
  expect(supervision.sessionOf(1)).toBeUndefined();
  supervision.update(1, { takenOver: false });
  expect(supervising(supervision.toSaved()).supervision.sessionOf(1)).toBe(session);
  supervision.update(1, { mark: undefined });
  supervision.update(1, { mark: 'tab' });
  expect(ended).toEqual([session]);
  expect(supervision.sessionOf(1)).not.toBe(session);
});

test('automation supervises only while no relay is attached, also in the tabs that it opens', () => {
  const { supervision, reason } = supervising();
  supervision.update(1, { webdriver: true });
  supervision.inherit(2, 1);
  expect([reason(1), reason(2)]).toEqual(['webdriver', 'webdriver']);
  supervision.setRelayed(true);
  expect([reason(1), reason(2)]).toEqual([undefined, undefined]);
  supervision.setRelayed(false);
  expect(reason(1)).toBe('webdriver');
});

test('what a taken-over tab opens is not supervised', () => {
  const { supervision, reason } = supervising();
  supervision.update(1, { mark: 'tab', takenOver: true });
  supervision.inherit(2, 1);
  expect(reason(2)).toBeUndefined();
});

test('releasing a tab releases what it opened, even through a tab that has closed', () => {
  const { supervision } = supervising();
  for (const tab of [1, 5]) supervision.update(tab, { mark: 'tab' });
  for (const tab of [2, 3, 4]) supervision.inherit(tab, tab - 1);
  supervision.inherit(6, 5);
  supervision.remove(2);
  supervision.update(1, { mark: undefined });
  expect(supervision.known()).toEqual([5, 6]);
});

test('releasing a window releases the tabs that were opened inside it', () => {
  const { supervision } = supervising();
  supervision.cover('window', 7, true);
  for (const tab of [1, 2]) supervision.update(tab, { windowId: 7 });
  supervision.inherit(2, 1);
  supervision.cover('window', 7, false);
  expect(supervision.known()).toEqual([]);
});

test('a group or a window that no longer exists is forgotten', () => {
  const { supervision } = supervising();
  supervision.cover('group', 5, true);
  supervision.cover('window', 7, true);
  supervision.prune([{ groupId: -1, windowId: 8 }]);
  expect(supervision.byHand()).toBe(false);
});
