import { describe, expect, test, vi } from 'vitest';
import { actionsAt, settingsWith } from '../policy/samples';
import { ALLOW_CLICKS, click, FakeFrame, settle, useFakeClock, World } from './world';

useFakeClock();

describe('"Always allow"', () => {
  test('stores its rule before the step runs, and settles the approvals that it covers', async () => {
    const world = new World();
    const first = await world.act(click());
    const covered = await world.act(click(), { frame: new FakeFrame(2) });
    const other = await world.act(click('Other'), { frame: new FakeFrame(4) });
    const grave = await world.act(click('Delete'), { frame: new FakeFrame(3) });
    let rulesAtRun = 0;
    world.frame.onRun = () => {
      rulesAtRun = world.disk.rules.size;
    };
    await world.decide(first, { type: 'allow', always: 'everywhere' });
    expect(rulesAtRun).toBe(1);
    expect(world.disk.records.get(first)).toMatchObject({
      outcome: 'allowed',
      always: 'everywhere',
    });
    expect(world.disk.records.get(covered)?.outcome).toBe('allowed-by-rule');
    expect(world.gate.approvals().map(({ id }) => id)).toEqual([other, grave]);
  });

  test('for a session never reaches the disk, and ends with the session', async () => {
    const world = new World();
    world.connect('a');
    await world.decide(await world.relay(click(), 'a'), { type: 'allow', always: 'session' });
    await world.relay(click(), 'a');
    expect(world.disk.rules.size).toBe(0);
    expect(world.restart('worker').gate.rulebook.all()).toMatchObject([{ session: 'a', uses: 1 }]);
    await world.gate.closeSession('a', 'agent-left');
    expect(world.restart('worker').gate.rulebook.all()).toEqual([]);
  });

  test.each([
    ['a grave effect', click('Delete'), 'everywhere'],
    ['a checkpoint', actionsAt().checkpoint, 'session'],
    ['an agent with no name', click(), 'agent'],
    ['an agent with no project', click(), 'project'],
  ] as const)('is rejected for %s, and the approval goes on waiting', async (_, action, always) => {
    const world = new World();
    world.connect('a');
    const id = await world.relay(action, 'a');
    await expect(world.decide(id, { type: 'allow', always })).rejects.toThrow();
    expect(world.gate.rulebook.all()).toEqual([]);
    expect(world.card(id)).toBeDefined();
  });

  test('is not offered where an ask rule would override it', async () => {
    const world = new World();
    const id = await world.act(click());
    expect(world.card(id)?.alwaysRule).toEqual({
      ...ALLOW_CLICKS,
      site: 'https://shop.example',
      control: { role: 'button', name: 'Go' },
    });
    await world.gate.rulebook.add([{ verdict: 'ask', site: 'shop.example' }], 'typed');
    expect(world.card(id)).toMatchObject({ alwaysRule: undefined, because: { step: 'ask-rule' } });
  });
});

describe('rules', () => {
  test('are added all or not at all, and never twice', async () => {
    const { gate, disk } = new World();
    const other = { ...ALLOW_CLICKS, site: 'other.example' };
    await gate.rulebook.add([ALLOW_CLICKS], 'typed');
    disk.full = true;
    await expect(gate.rulebook.add([other], 'imported')).rejects.toThrow();
    expect(gate.rulebook.all()).toHaveLength(1);
    disk.full = false;
    expect(await gate.rulebook.add([ALLOW_CLICKS, other, other], 'imported')).toBe(1);
  });

  test('stay revoked when their last use is written late', async () => {
    const world = new World();
    world.connect('a');
    await world.gate.rulebook.add([ALLOW_CLICKS], 'typed');
    for (const name of ['One', 'Two']) await world.relay(click(name), 'a');
    await world.gate.rulebook.revoke(world.gate.rulebook.all()[0]?.id ?? '');
    await vi.advanceTimersByTimeAsync(5_000);
    expect(world.disk.rules.size).toBe(0);
  });
});

test('a change of settings judges again what waits', async () => {
  const world = new World();
  const id = await world.act(click());
  await world.gate.preferences.save(settingsWith({ blockedSites: ['shop.example'] }));
  await settle();
  expect(world.end(id)).toMatchObject({ outcome: 'denied', because: { step: 'floor' } });
});

test('the Unattended switch parks what waits, in a run that relay sessions do not join', async () => {
  let world = new World();
  world.connect('a', { run: 'own' });
  const [alone, relayed] = [await world.act(click()), await world.relay(click(), 'a')];
  await world.gate.preferences.save(settingsWith({ unattended: true }));
  await settle();
  const [run] = world.disk.runs.keys();
  expect(world.end(alone)).toMatchObject({
    outcome: 'parked',
    remedy: { by: 'rule' },
    session: { run },
  });
  expect(world.end(relayed)).toMatchObject({ outcome: 'parked', session: { run: 'own' } });

  world = world.restart('browser');
  await world.gate.preferences.save(settingsWith());
  expect([...world.disk.runs.values()]).toMatchObject([{ id: run, endedAt: Date.now() }]);
});

test('Stop ends all that waits, holds though the disk is full, and lifts only once stored', async () => {
  const world = new World();
  for (const name of ['One', 'Two']) await world.act(click(name));
  world.disk.full = true;
  await expect(world.gate.stop()).rejects.toThrow();
  await expect(world.gate.resume()).rejects.toThrow();
  await world.act(click('Three'));
  expect(world.told.map(({ record }) => record.outcome)).toEqual(['denied', 'denied', 'denied']);
});
