import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { wasAllowed } from '../../../lib/model/record';
import type { PendingAction } from '../../../lib/worker/core/pending-action';
import { settingsWith } from '../policy/samples';
import { ALLOW_CLICKS, click, FakeFrame, settle, useFakeClock, World } from './world';

useFakeClock();

const SESSIONS = ['a', 'b'];
const NAMES = ['Go', 'Send', 'Delete'];
const pick = <T>(list: T[], n: number) => list[n % list.length];

/** Checks each promise at the moment that it could be broken. */
class Scene {
  readonly world = new World({ expirySeconds: 60, budgets: { repeats: 3, actions: 12 } });
  readonly frames = [1, 1, 2].map((tab) => this.newFrame(tab));
  readonly proposed: string[] = [];
  readonly ran: string[] = [];
  /** What the person had on the card, for each action that they allowed. */
  readonly seen = new Map<string, unknown>();
  readonly broken: string[] = [];
  diskFailed = false;

  constructor() {
    const { world } = this;
    for (const id of SESSIONS) world.connect(id);
    world.onEnded = ({ id, outcome, because }) => {
      const stored = world.disk.records.get(id)?.outcome;
      if (wasAllowed(outcome)) this.check(stored === outcome, 'told allowed with no such record');
      else if (!this.diskFailed && because.step !== 'repeat')
        this.check(stored === outcome, 'told before the record');
    };
  }

  newFrame(tab: number): FakeFrame {
    const frame = new FakeFrame(tab);
    frame.onRun = (id) => {
      const { disk, gate } = this.world;
      const record = disk.records.get(id);
      const pending = this.world.pending(id);
      this.check(record && wasAllowed(record.outcome), 'ran with no recorded allow');
      this.check(!this.ran.includes(id), 'ran twice');
      this.check(!gate.halts.of(pending.session), 'ran while halted');
      const earlier = gate.open.all().slice(0, gate.open.all().indexOf(pending));
      const isAhead = (each: PendingAction) =>
        each.frame?.tab === tab && each.session === pending.session && each.phase !== 'ending';
      this.check(!earlier.some(isAhead), 'ran out of turn');
      if (record?.outcome === 'allowed')
        this.check(
          JSON.stringify(record.action) === JSON.stringify(this.seen.get(id)),
          'ran unseen',
        );
      else this.check(record?.effect !== 'destroy', 'a grave effect ran by rule');
      this.ran.push(id);
    };
    return frame;
  }

  check(holds: unknown, promise: string): void {
    if (!holds) this.broken.push(promise);
  }

  /** Does something to one of the actions that are in one of these phases. */
  withPending(
    n: number,
    phases: PendingAction['phase'][],
    work: (pending: PendingAction) => unknown,
  ): unknown {
    const pending = pick(
      this.world.gate.open.all().filter(({ phase }) => phases.includes(phase)),
      n,
    );
    return pending && work(pending);
  }

  decide(n: number, decision: Parameters<World['decide']>[1]): void {
    const card = pick(this.world.gate.approvals(), n);
    if (!card) return;
    if (decision?.type === 'allow' && !card.queued) {
      const next = this.world.gate.open.together(this.world.pending(card.id));
      this.seen.set(card.id, card.action);
      for (const [i, { id }] of next.entries()) this.seen.set(id, card.together[i]?.action);
    }
    this.world.gate.lifecycle
      .decide(card.id, card.revision, decision ?? { type: 'allow' })
      .catch(() => {});
  }
}

const quietly = (work: Promise<unknown>) => void work.catch(() => {});

/** Each move, with how often it comes up. */
const MOVES: Record<string, [number, (scene: Scene, n: number) => unknown]> = {
  act: [
    10,
    async ({ world, frames, proposed }, n) => {
      const where = { frame: pick(frames, n), session: pick([...SESSIONS, undefined, ''], n >> 2) };
      proposed.push(await world.act(click(pick(NAMES, n >> 4)), where));
    },
  ],
  relay: [
    3,
    async (s, n) =>
      s.proposed.push(await s.world.relay(click(pick(NAMES, n)), pick(SESSIONS, n) ?? '')),
  ],
  allow: [8, (s, n) => s.decide(n, { type: 'allow' })],
  always: [1, (s, n) => s.decide(n, { type: 'allow', always: 'session' })],
  refuse: [2, (s, n) => s.decide(n, { type: 'refuse', reason: 'Not today' })],
  takeTurn: [6, (s, n) => s.withPending(n, ['turn'], ({ id }) => s.world.revise(id))],
  revise: [
    3,
    (s, n) =>
      s.withPending(
        n,
        ['queued', 'turn', 'asking', 'recording'],
        ({ id, frame }) => frame && s.world.revise(id, click(pick(NAMES, n))),
      ),
  ],
  finish: [
    8,
    (s, n) =>
      s.withPending(n, ['running'], ({ id }) => s.world.finish(id, n % 5 ? 'ran' : 'stale')),
  ],
  begin: [
    2,
    (s, n) => s.withPending(n, ['running'], (pending) => s.world.gate.lifecycle.begin(pending)),
  ],
  drop: [
    1,
    (s, n) =>
      s.withPending(n, ['queued', 'turn', 'asking'], (pending) =>
        s.world.gate.lifecycle.drop(pending),
      ),
  ],
  navigate: [
    1,
    (s, n) => {
      const frame = pick(s.frames, n) as FakeFrame;
      frame.closed = true;
      s.world.gate.lifecycle.frameGone(frame, async () => 'navigated');
      s.frames[s.frames.indexOf(frame)] = s.newFrame(frame.tab);
    },
  ],
  batch: [2, ({ world }, n) => world.gate.batch(world.connect('a'), n % 2 === 0)],
  reconnect: [
    1,
    ({ world }) => {
      quietly(world.gate.closeSession('b', 'agent-left'));
      world.connect('b');
    },
  ],
  closeWindow: [1, ({ world }) => world.gate.windowClosed()],
  addRule: [1, ({ world }) => quietly(world.gate.rulebook.add([ALLOW_CLICKS], 'typed'))],
  attend: [
    1,
    ({ world }, n) =>
      quietly(world.gate.preferences.save(settingsWith({ unattended: n % 4 === 0 }))),
  ],
  stop: [1, ({ world }, n) => quietly(n % 3 ? world.gate.resume() : world.gate.stop())],
  wait: [1, (_, n) => vi.advanceTimersByTimeAsync(n * 100)],
  slowDisk: [
    2,
    ({ world }, n) => (n % 2 ? world.disk.commitAll() : Object.assign(world.disk, { slow: true })),
  ],
  commit: [4, ({ world }) => world.disk.commitOne()],
  fillDisk: [
    1,
    (s, n) => {
      s.world.disk.full = n % 4 === 0;
      s.diskFailed ||= s.world.disk.full;
    },
  ],
};

const anyMove = fc.tuple(
  fc.oneof(
    ...Object.entries(MOVES).map(([name, [weight]]) => ({ weight, arbitrary: fc.constant(name) })),
  ),
  fc.nat(999),
);

test('whatever happens, a step runs only as recorded and seen, at most once, and ends once', async () => {
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  let runs = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(anyMove, { maxLength: 80, size: 'max' }), async (moves) => {
      const scene = new Scene();
      const { world } = scene;
      for (const [name, n] of moves) {
        await MOVES[name]?.[1](scene, n);
        await settle();
      }
      // Nobody answers any more, and no frame either.
      world.disk.commitAll();
      await vi.runAllTimersAsync();

      expect(scene.broken).toEqual([]);
      expect(world.told.map(({ record }) => record.id).sort()).toEqual(scene.proposed.sort());
      expect(world.gate.open.all()).toEqual([]);
      if (!scene.diskFailed) expect(world.disk.pending.size).toBe(0);
      runs += scene.ran.length;
    }),
    { numRuns: 500 },
  );
  expect(runs).toBeGreaterThan(200);
}, 60_000);

test('a session holds no more after 1,000 actions than after 100', async () => {
  const world = new World({ unattended: true });
  world.connect('a');
  await world.gate.rulebook.add([ALLOW_CLICKS], 'typed');
  const heldAfter = async (actions: number) => {
    for (let n = 0; n < actions; n++)
      await world.relay(click(n % 2 ? `Go ${n}` : `Delete ${n}`), 'a');
    return JSON.stringify([world.gate.sessions.all(), world.gate.open.all()]).length;
  };
  const early = await heldAfter(100);
  expect(await heldAfter(1_000)).toBeLessThan(early * 1.1);
});
