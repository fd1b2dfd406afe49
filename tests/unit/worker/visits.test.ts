import { describe, expect, test } from 'vitest';
import type { Settings } from '../../../lib/model/policy';
import type { HeldRequest, TabEvent } from '../../../lib/model/request';
import { settle, useFakeClock, World } from './world';

useFakeClock();

const SHOP = 'https://shop.example';
const SESSION = 'tab-1';

class Tab {
  readonly world: World;

  constructor(settings: Partial<Settings> = {}) {
    this.world = new World(settings);
    this.note({ type: 'visit' });
    this.note({ type: 'navigated' });
  }

  get records() {
    return [...this.world.disk.records.values()];
  }

  note(event: TabEvent): void {
    this.world.requests.note(1, event, SESSION);
  }

  /** Gives the effect on its card, or whether it left at once. */
  async load(path: string, more?: Partial<HeldRequest>) {
    const id = crypto.randomUUID();
    const admission = this.world.requests.admit(id, {
      tab: 1,
      session: SESSION,
      place: { url: SHOP, origin: SHOP },
      request: { method: 'GET', url: new URL(path, SHOP).href, via: 'document', ...more },
      send: async () => true,
    });
    await settle();
    return this.world.card(id)?.effect ?? admission;
  }

  open(path: string) {
    this.note({ type: 'visit', url: new URL(path, SHOP).href });
    return this.load(path);
  }
}

describe('a visit', () => {
  test('is recorded once, masked, and spends no budget', async () => {
    const tab = new Tab({ budgets: { actions: 1 } });
    for (const path of ['/a?token=abc', '/b', '/c']) {
      expect(await tab.open(path)).toBe(true);
      tab.note({ type: 'navigated', url: SHOP + path });
    }
    expect(tab.records.map(({ action, because }) => [action.place.url, because.step])).toEqual(
      ['/a?token=••••••••', '/b', '/c'].map((path) => [SHOP + path, 'visit']),
    );
    expect(tab.world.gate.sessions.get(SESSION)?.recent.actions).toBe(0);
  });

  test('passes after Stop, and with a full disk', async () => {
    const tab = new Tab();
    await tab.world.gate.stop();
    tab.world.disk.full = true;
    expect(await tab.open('/a')).toBe(true);
  });

  test('is recorded when its document came with no request, and not for a frame or the person', async () => {
    const tab = new Tab();
    tab.note({ type: 'navigated', url: `${SHOP}/cached` });
    await tab.load('/frame', { inFrame: true });
    tab.note({ type: 'person' });
    await tab.load('/theirs');
    tab.note({ type: 'navigated', url: `${SHOP}/theirs` });
    await settle();
    expect(tab.records.map(({ action }) => action.place.url)).toEqual([`${SHOP}/cached`]);
  });
});

describe('an address that is worded as a command', () => {
  test.each([
    ['/account/delete?id=4', 'destroy'],
    ['/list?action=unsubscribe', 'send'],
    ['/docs/7/delete', 'destroy'],
    ['/buy?item=lamp', 'money'],
    ['/buy', true],
    ['/facebook/react', true],
    ['/newsletter/unsubscribe', 'send'],
    ['/docs/api/delete', true],
    ['/news/how-to-delete-your-old-posts', true],
    ['/search?q=delete+account', true],
  ])('%s', async (path, fate) => {
    expect(await new Tab({ mode: 'risky' }).open(path)).toEqual(fate);
  });

  test("asks if a script gives it, and not if the site's redirect does", async () => {
    const tab = new Tab();
    await tab.open('/start');
    expect(await tab.load('/logout', { isRedirect: true })).toBe(true);
    tab.note({ type: 'script', source: "new Image().src = '/posts/7/delete'" });
    expect(await tab.load('/posts/7/delete', { via: 'resource' })).toBe('destroy');
    expect(await tab.load('/posts/8/delete')).toBe('destroy');
  });
});
