import { describe, expect, test, vi } from 'vitest';
import { actionsAt, policyWith } from '../policy/samples';
import { ALLOW_CLICKS, click, FakeFrame, settle, useFakeClock, World } from './world';

useFakeClock();

const { request } = actionsAt();

describe('a repeat', () => {
  test('meets the same refusal for as long as the retries go on, and is recorded once', async () => {
    const world = new World({ budgets: {} });
    await world.refuse(await world.act(click()));
    for (let n = 0; n < 10; n++) {
      await vi.advanceTimersByTimeAsync(4_000);
      const repeat = world.end(await world.act(click()));
      expect(repeat).toMatchObject({
        outcome: 'refused',
        reason: 'Not today',
        because: { step: 'repeat' },
      });
    }
    expect(world.disk.records.size).toBe(2);
    await vi.advanceTimersByTimeAsync(5_000);
    expect(world.card(await world.act(click()))).toBeDefined();
  });

  test('by another session asks', async () => {
    const world = new World();
    for (const session of ['a', 'b']) world.connect(session);
    await world.refuse(await world.relay(request, 'a'));
    expect(world.card(await world.relay(request, 'b'))).toBeDefined();
  });

  describe('of a relay proposal that waits', () => {
    async function joined() {
      const world = new World();
      world.connect('a');
      const [first, second] = [await world.relay(request, 'a'), await world.relay(request, 'a')];
      expect(world.gate.approvals()).toHaveLength(1);
      expect(world.waited).toEqual([first, second]);
      return { world, first, second };
    }

    test('does not run a second time, and its agent learns that it was done', async () => {
      const { world, first } = await joined();
      await world.decide(first);
      expect(world.told.map(({ record }) => record.outcome)).toEqual(['allowed', 'withdrawn']);
      expect(world.told[1]?.message).toContain('has been done once');
    });

    test('shares its refusal', async () => {
      const { world, first, second } = await joined();
      await world.refuse(first);
      expect(world.end(second)).toMatchObject({ outcome: 'refused', reason: 'Not today' });
    });

    test('takes its place when it is cancelled', async () => {
      const { world, first, second } = await joined();
      world.gate.withdraw(({ id }) => id === first, 'cancelled');
      await settle();
      expect(world.card(second)?.queued).toBe(false);
    });
  });

  test('of the step that a person just allowed says when that ran', async () => {
    const world = new World();
    const first = await world.act(click());
    await world.decide(first);
    await world.finish(first);
    const repeat = await world.act(click());
    expect(world.card(repeat)?.alreadyRanAt).toBe(world.end(first)?.at);
    await world.revise(repeat, click('Other'));
    expect(world.card(repeat)?.alreadyRanAt).toBeUndefined();
  });

  test.each(['before', 'after'])(
    'of a step abandoned %s it ran asks once, despite a rule',
    async (when) => {
      const world = new World();
      world.connect('a');
      const first = await world.act(click(), { session: 'a' });
      if (when === 'before') world.gate.abandoned(first);
      await world.decide(first, { type: 'allow', always: 'everywhere' });
      await world.finish(first);
      if (when === 'after') world.gate.abandoned(first);

      const reloaded = { session: 'a', frame: new FakeFrame() };
      const repeat = await world.act(click(), reloaded);
      expect(world.card(repeat)).toMatchObject({
        because: { step: 'repeat' },
        alreadyRanAt: Date.now(),
      });
      await world.decide(repeat);
      await world.finish(repeat);
      expect(reloaded.frame.about(await world.act(click(), reloaded))).toEqual(['run']);
    },
  );
});

describe('a session halts', () => {
  test('at the fifth proposal of one blocked action, even across reloads', async () => {
    const world = new World({ unattended: true });
    for (let n = 0; n < 5; n++) await world.act(click(), { frame: new FakeFrame() });
    expect(world.told.map(({ record }) => record.halt)).toEqual([...Array(4), 'repeats']);
    expect(world.end(await world.act(click('Other')))?.because.step).toBe('halted');
  });

  test('not for different blocked actions, nor while its client retries by itself', async () => {
    const world = new World({ unattended: true });
    world.connect('a').retrying = true;
    for (let n = 0; n < 9; n++) {
      await world.act(click(`${n}`));
      await world.relay(request, 'a');
    }
    expect(world.gate.halts.all()).toEqual([]);
  });

  test('past its budget of actions, alone, until it is resumed with a new budget', async () => {
    const world = new World({ budgets: { actions: 2 } });
    for (const session of ['a', 'b']) world.connect(session);
    await world.gate.rulebook.add([ALLOW_CLICKS], 'typed');
    const outcome = async (session: string) =>
      world.end(await world.relay(click(), session))?.outcome;
    expect([
      await outcome('a'),
      await outcome('a'),
      await outcome('a'),
      await outcome('b'),
    ]).toEqual(['allowed-by-rule', 'allowed-by-rule', 'denied', 'allowed-by-rule']);
    await world.gate.resume('a');
    expect(await outcome('a')).toBe('allowed-by-rule');
  });

  test("past its policy file's budget of sends, though both were waiting at once", async () => {
    const world = new World();
    world.connect('a', { policy: policyWith(false, { budgets: { sends: 1 } }) });
    const [first, second] = [
      await world.relay(click('Send'), 'a'),
      await world.relay(click('Send now'), 'a'),
    ];
    await world.decide(first);
    expect(await world.decide(second)).toBe('gone');
    expect(world.end(second)).toMatchObject({ outcome: 'denied', halt: 'sends' });
  });

  test('and connecting again does not resume it, though the rest of its run goes on', async () => {
    const world = new World({ budgets: { actions: 1 } });
    await world.gate.rulebook.add([ALLOW_CLICKS], 'typed');
    const told = async (session: string) => world.end(await world.relay(click(), session));
    for (const session of ['first', 'beside']) world.connect(session, { run: 'night' });
    await vi.advanceTimersByTimeAsync(1);
    await told('first');
    expect((await told('first'))?.halt).toBe('actions');
    world.connect('again', { run: 'night' });
    world.connect('elsewhere', { run: 'day' });
    await world.gate.closeSession('first', 'agent-left');

    expect(await told('again')).toMatchObject({ outcome: 'denied', because: { step: 'halted' } });
    expect((await told('beside'))?.outcome).toBe('allowed-by-rule');
    expect((await told('elsewhere'))?.outcome).toBe('allowed-by-rule');
    await world.gate.resume('first');
    expect((await told('again'))?.outcome).toBe('allowed-by-rule');

    await told('again');
    await world.gate.closeSession('again', 'agent-left');
    await world.gate.endRun('night');
    expect(world.gate.halts.all()).toEqual([]);
  });

  test('not for the retry of a step that turned out stale', async () => {
    const world = new World({ budgets: { actions: 1 } });
    await world.gate.rulebook.add([ALLOW_CLICKS], 'typed');
    await world.finish(await world.act(click()), 'stale');
    expect(world.frame.about(await world.act(click()))).toEqual(['run']);
  });

  test('on counts that a restart of the worker does not reset, and stays halted', async () => {
    let world = new World({ budgets: { actions: 1 } });
    world.connect('a');
    await world.decide(await world.relay(click(), 'a'));
    world = world.restart('worker');
    expect(world.end(await world.relay(click(), 'a'))?.halt).toBe('actions');
    expect(world.restart('worker').gate.halts.of({ who: { id: 'a' } })?.cause).toBe('actions');
    expect(world.restart('browser').gate.halts.all()).toEqual([]);
  });
});
