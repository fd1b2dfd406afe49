import { expect, test, vi } from 'vitest';
import type { Action } from '../../../lib/model/action';
import { PERMIT } from '../../../lib/model/limits';
import { actionsAt } from '../policy/samples';
import { click, useFakeClock, World } from './world';

useFakeClock();

const asking: Action = {
  ...actionsAt().checkpoint,
  permit: { site: 'shop.example', effect: 'destroy', count: 3 },
};

async function permitted(count?: number) {
  const world = new World();
  world.connect('one');
  const id = await world.relay(asking, 'one');
  await world.decide(id, { type: 'allow', count });
  return { world, id };
}

/** Deletes another item each time, and says whether that needed no card. */
async function passes(world: World, name = `Delete ${crypto.randomUUID()}`): Promise<boolean> {
  const id = await world.act(click(name), { session: 'one' });
  const asks = !!world.card(id);
  await (asks ? world.refuse(id) : world.finish(id));
  return !asks;
}

test('the person can lower the count, and cannot raise it', async () => {
  const { world } = await permitted(1);
  expect([await passes(world), await passes(world)]).toEqual([true, false]);
  const raised = await permitted(9);
  expect(raised.world.end(raised.id)?.permitted?.count).toBe(3);
});

test('a restart of the worker gives nothing back, and one of the browser ends the permit', async () => {
  const { world } = await permitted(2);
  await passes(world);
  await vi.advanceTimersByTimeAsync(1000);
  const again = world.restart('worker');
  again.connect('one');
  expect([await passes(again), await passes(again)]).toEqual([true, false]);
  expect((await permitted()).world.restart('browser').gate.permits.all()).toEqual([]);
});

test('it ends after an hour, and when it is revoked', async () => {
  const late = await permitted();
  await vi.advanceTimersByTimeAsync(PERMIT.batchMs);
  expect(await passes(late.world)).toBe(false);
  const { world, id } = await permitted();
  await world.gate.permits.revoke(id);
  expect(await passes(world)).toBe(false);
});

test('an action that did not run spends nothing, and one that cannot be recorded does not run', async () => {
  const { world } = await permitted(1);
  await world.finish(await world.act(click('Delete'), { session: 'one' }), 'stale');
  world.disk.full = true;
  const unrecorded = await world.act(click('Delete a'), { session: 'one' });
  expect(world.frame.about(unrecorded)).not.toContain('run');
  world.disk.full = false;
  expect([await passes(world), await passes(world)]).toEqual([true, false]);
});

test('the next few are offered after a like action was allowed, and not after a refusal', async () => {
  const world = new World();
  world.connect('one');
  const propose = (n: number) => world.act(click(`Delete note ${n}`), { session: 'one' });
  const first = await propose(1);
  expect(world.card(first)?.nextFew).toBeUndefined();
  await expect(world.decide(first, { type: 'allow', count: 5 })).rejects.toThrow('no permit');
  await world.decide(first);
  await world.finish(first);
  const second = await propose(2);
  expect(world.card(second)?.nextFew).toMatchObject({ count: 5, like: { label: 'Delete note ' } });
  await world.refuse(second);
  expect(world.card(await propose(3))?.nextFew).toBeUndefined();
});
