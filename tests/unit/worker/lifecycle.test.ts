import { describe, expect, test, vi } from 'vitest';
import { LIMITS } from '../../../lib/model/limits';
import { MASK } from '../../../lib/model/secrets';
import { actionsAt } from '../policy/samples';
import { ALLOW_CLICKS, click, FakeFrame, settle, useFakeClock, World } from './world';

useFakeClock();

describe('record, then act', () => {
  test('`run` waits for the record, and the agent is told only once the step has finished', async () => {
    const world = new World();
    await world.gate.rulebook.add([ALLOW_CLICKS], 'typed');
    world.disk.slow = true;
    const id = await world.act(click());
    expect(world.frame.about(id)).toEqual([]);
    world.disk.commitAll();
    await settle();
    expect(world.frame.about(id)).toEqual(['run']);
    expect(world.told).toEqual([]);
    await world.finish(id);
    expect(world.end(id)?.outcome).toBe('allowed-by-rule');
    expect([...world.disk.rules.values()]).toMatchObject([{ uses: 1, lastUsedAt: Date.now() }]);
  });

  test('a full disk runs nothing, and both the person and the agent hear of it', async () => {
    const world = new World();
    const id = await world.act(click());
    world.disk.full = true;
    await expect(world.decide(id)).rejects.toThrow('could not be recorded');
    expect(world.frame.about(id)).toEqual(['waiting', 'ended']);
    expect(world.end(id)).toMatchObject({ outcome: 'interrupted', cause: 'not-recorded' });
  });

  test.each(['stale', 'interrupted'] as const)(
    'a replay that ends %s amends its record',
    async (result) => {
      const world = new World();
      const id = await world.act(click());
      await world.decide(id);
      await world.finish(id, result);
      expect([...world.disk.records.values()]).toMatchObject([{ id, outcome: result }]);
    },
  );

  test('Stop overrules an allow that is still being written', async () => {
    const world = new World();
    await world.gate.rulebook.add([ALLOW_CLICKS], 'typed');
    world.disk.slow = true;
    const id = await world.act(click());
    void world.gate.stop();
    world.disk.commitAll();
    await settle();
    expect(world.frame.about(id)).toEqual(['ended']);
    expect(world.disk.records.get(id)).toMatchObject({ outcome: 'denied', cause: 'halted' });
  });

  test('an answer reaches the agent whole, and is stored masked', async () => {
    const world = new World();
    world.connect('a');
    const id = await world.relay(actionsAt().question, 'a');
    await expect(world.decide(id)).rejects.toThrow('takes an answer');
    await world.decide(id, { type: 'answer', answer: 'Use 4242 4242 4242 4242' });
    expect(world.told[0]?.message).toContain('4242 4242 4242 4242');
    expect(JSON.stringify([...world.disk.records.values()])).not.toContain('4242 4242');
  });

  test('the answer to a question about a secret is not stored', async () => {
    const world = new World();
    world.connect('a');
    const text = { text: 'What is the verification code?' };
    const id = await world.relay({ ...actionsAt().question, text }, 'a');
    await world.decide(id, { type: 'answer', answer: '493817' });
    expect(world.told[0]?.message).toContain('493817');
    expect(world.disk.records.get(id)?.answer).toBe(MASK);
  });
});

describe('a decision', () => {
  test('counts only for the revision that it saw, and only once', async () => {
    const world = new World();
    const id = await world.act(click('One'));
    const seen = world.card(id)?.revision ?? -1;
    await world.revise(id, click('Two'));
    expect(await world.gate.lifecycle.decide(id, seen, { type: 'allow' })).toBe('changed');
    expect(await world.decide(id)).toBe('taken');
    expect(await world.decide(id)).toBe('gone');
    expect(world.frame.heard.filter(({ type }) => type === 'run')).toEqual([
      { type: 'run', id, version: 1 },
    ]);
  });

  test('does not cover a revision that arrives while it is being recorded', async () => {
    const world = new World();
    const id = await world.act(click('One'));
    world.disk.slow = true;
    const deciding = world.decide(id);
    await world.revise(id, click('Two'));
    world.disk.commitAll();
    await deciding;
    expect(world.frame.heard.at(-1)).toEqual({ type: 'run', id, version: 0 });
    expect(world.disk.records.get(id)?.action).toEqual(click('One'));
  });

  test('is not asked for once a revision meets a deny rule', async () => {
    const world = new World();
    await world.gate.rulebook.add([{ verdict: 'deny', effects: ['destroy'] }], 'typed');
    const id = await world.act(click());
    await world.revise(id, click('Delete'));
    expect(world.end(id)?.outcome).toBe('denied');
  });

  test('that never comes expires the step, at the time that the card gave', async () => {
    const world = new World({ expirySeconds: 60 });
    const id = await world.act(click());
    expect(world.card(id)?.expiresAt).toBe(Date.now() + 60_000);
    await vi.advanceTimersByTimeAsync(59_999);
    expect(world.end(id)).toBeUndefined();
    await vi.advanceTimersByTimeAsync(1);
    expect(world.end(id)).toMatchObject({ outcome: 'expired', cause: 'no-answer' });
  });
});

describe('steps of one tab', () => {
  test('take turns, and each is judged as it is at its turn', async () => {
    const world = new World();
    const [first, second] = [await world.act(click('One')), await world.act(click('Two'))];
    expect(world.gate.approvals().map(({ queued }) => queued)).toEqual([false, true]);
    expect(world.waited).toEqual([first, second]);
    expect(await world.decide(second)).toBe('changed');
    await world.decide(first);
    expect(world.frame.about(second)).toEqual(['queued']);
    await world.finish(first);
    await world.revise(second, click('Delete'));
    expect(world.frame.about(second)).toEqual(['queued', 'turn', 'waiting']);
    expect(world.card(second)).toMatchObject({ queued: false, effect: 'destroy' });
  });

  test("fall with a refusal and carry its reason, while another tab's and another agent's stand", async () => {
    const world = new World();
    for (const session of ['a', 'b']) world.connect(session);
    const first = await world.act(click('One'), { session: 'a' });
    const behind = await world.act(click('Two'), { session: 'a', frame: new FakeFrame(1) });
    const otherTab = await world.act(click(), { session: 'a', frame: new FakeFrame(2) });
    const otherAgent = await world.act(click(), { session: 'b' });
    await world.refuse(first);
    expect(world.end(behind)).toMatchObject({
      outcome: 'withdrawn',
      cause: 'earlier-step',
      reason: 'Not today',
    });
    expect(world.gate.approvals()).toMatchObject([
      { id: otherTab, queued: false },
      { id: otherAgent, queued: false },
    ]);
  });

  test('do not take with them what the agent tries once it has been told', async () => {
    const world = new World();
    const first = await world.act(click('One'));
    await world.act(click('Two'));
    world.disk.slow = true;
    void world.refuse(first);
    world.disk.commitOne();
    await settle();
    const next = await world.act(click('Three'));
    world.disk.commitAll();
    await settle();
    expect(world.card(next)?.queued).toBe(false);
  });

  test('end with their document, except the one that ran, and hold up no later document', async () => {
    const world = new World();
    const [ran, behind] = [await world.act(click('One')), await world.act(click('Two'))];
    await world.decide(ran);
    world.gate.lifecycle.begin(world.pending(ran));
    world.gate.lifecycle.frameGone(
      world.frame,
      () => new Promise((r) => setTimeout(r, 100, 'navigated')),
    );
    const later = await world.act(click(), { frame: new FakeFrame(1) });
    await vi.advanceTimersByTimeAsync(100);
    expect(world.end(ran)?.outcome).toBe('allowed');
    expect(world.end(behind)).toMatchObject({ outcome: 'withdrawn', cause: 'navigated' });
    expect(world.card(later)?.queued).toBe(false);
  });

  test('are not recorded as run if their document goes before the replay begins', async () => {
    const world = new World();
    const id = await world.act(click());
    await world.decide(id);
    world.gate.lifecycle.frameGone(world.frame, async () => 'navigated');
    await settle();
    expect(world.disk.records.get(id)).toMatchObject({ outcome: 'withdrawn', cause: 'navigated' });
  });

  test('do not hold up a dialog that the running one opens', async () => {
    const world = new World();
    world.connect('a');
    await world.decide(await world.act(click(), { session: 'a' }));
    expect(world.card(await world.relay(actionsAt().dialog, 'a'))?.queued).toBe(false);
  });

  test('all expire when the window closes', async () => {
    const world = new World();
    for (const name of ['One', 'Two']) await world.act(click(name));
    world.gate.windowClosed();
    await settle();
    expect(world.told.map(({ record }) => record.cause)).toEqual([
      'window-closed',
      'window-closed',
    ]);
  });

  test('are denied past the limit, and the others go on waiting', async () => {
    const world = new World();
    for (let n = 0; n <= LIMITS.waitingPerSession; n++) await world.act(click(`${n}`));
    expect(world.told).toMatchObject([
      { record: { outcome: 'denied', because: { step: 'limit' } } },
    ]);
    expect(world.gate.approvals()).toHaveLength(LIMITS.waitingPerSession);
  });
});

describe('a step whose session is unknown', () => {
  test('is judged under the strictest open session', async () => {
    const world = new World();
    world.connect('trusted', { agent: 'trusted' });
    world.connect('new');
    await world.gate.rulebook.add([{ ...ALLOW_CLICKS, agent: 'trusted' }], 'typed');
    expect(world.card(await world.act(click(), { session: '' }))?.session.id).toBe('new');
  });

  test('does not run when no session is open, whatever the rules say', async () => {
    const world = new World();
    await world.gate.rulebook.add([ALLOW_CLICKS], 'typed');
    const id = await world.act(click(), { session: 'gone' });
    expect(world.end(id)).toMatchObject({ outcome: 'withdrawn', cause: 'agent-left' });
  });
});

describe('gathered steps', () => {
  async function batched() {
    const world = new World();
    const session = world.connect('a');
    world.gate.batch(session, true);
    const first = await world.act(click('One'), { session: 'a' });
    const second = await world.act(click('Two'), { session: 'a' });
    expect(world.gate.approvals()).toEqual([]);
    expect(world.waited).toEqual([first, second]);
    world.gate.batch(session, false);
    expect(world.gate.approvals()).toMatchObject([
      { id: first, together: [{ action: click('Two') }] },
    ]);
    return { world, first, second };
  }

  test('share one card and one allow, and have a record each', async () => {
    const { world, first, second } = await batched();
    await world.decide(first);
    expect(world.gate.approvals()).toEqual([]);
    await world.finish(first);
    await world.revise(second);
    expect(world.frame.about(second)).toEqual(['queued', 'turn', 'run']);
    expect([...world.disk.records.values()].map(({ outcome }) => outcome)).toEqual([
      'allowed',
      'allowed',
    ]);
  });

  test('ask again if they changed after the allow', async () => {
    const { world, first, second } = await batched();
    await world.decide(first);
    await world.finish(first);
    await world.revise(second, click('Three'));
    expect(world.card(second)?.queued).toBe(false);
  });

  test('change the card if they change before it', async () => {
    const { world, first, second } = await batched();
    const seen = world.card(first)?.revision ?? -1;
    await world.revise(second, click('Three'));
    expect(await world.gate.lifecycle.decide(first, seen, { type: 'allow' })).toBe('changed');
  });

  test('still meet deny rules', async () => {
    const { world, first, second } = await batched();
    await world.decide(first);
    await world.gate.rulebook.add([{ verdict: 'deny', kinds: ['click'] }], 'typed');
    await world.finish(first);
    await world.revise(second);
    expect(world.end(second)?.outcome).toBe('denied');
  });
});
