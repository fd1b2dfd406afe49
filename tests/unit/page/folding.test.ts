import '../../support/own-modules';
import fc from 'fast-check';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { FrameMessage } from '../../../lib/model/frame-messages';
import type { CaughtAction } from '../../../lib/page/caught-action';
import { predict } from '../../../lib/page/describe/predict';
import { Merger } from '../../../lib/page/fold/merger';
import { HeldActions } from '../../../lib/page/held-actions';
import { ENTER } from '../../../lib/page/replay/keyboard';

vi.mock('../../../lib/page/stakes/stakes', () => ({ findStakes: () => ({ identity: null }) }));
vi.mock('../../../lib/page/describe/target', () => ({
  describePlace: () => ({}),
  steadyFactsOf: () => null,
}));

beforeEach(() => {
  vi.useFakeTimers();
  vi.stubGlobal('location', new URL('https://example.com/'));
  vi.stubGlobal('window', { origin: 'https://example.com' });
  vi.stubGlobal('document', { title: '' });
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const FIELDS = [{ isConnected: true }, { isConnected: true }] as Element[];
type Typed = CaughtAction & { keys: number[] };

/** Typing, where each key is a number that no other key has. */
const typed = (element: Element, keys: number[]): Typed => ({
  element,
  keys,
  describe: () => ({
    deed: { kind: 'type', target: { role: 'textbox', name: '' }, text: { text: `${keys}` } },
    values: keys,
  }),
  run: async () => true,
  merge: (next) =>
    next.element === element ? typed(element, [...keys, ...(next as Typed).keys]) : undefined,
});

/** A frame, and a worker whose messages in each direction are delivered only when the test says. */
function startFrame() {
  const toWorker: FrameMessage[] = [];
  const toFrame: Parameters<HeldActions['hear']>[0][] = [];
  const queue: {
    id: string;
    version: number;
    shown: string;
    state: 'queued' | 'turn' | 'open' | 'running';
  }[] = [];
  const ran: number[][] = [];
  const allowed: string[] = [];
  const heldActions = new HeldActions({
    send: (message) => toWorker.push(message),
    onBlocked: (author) => merger.discard(author),
    async run({ caught }) {
      ran.push((caught as Typed).keys);
      return 'ran';
    },
  });
  const merger = new Merger(
    (caught, author) => heldActions.add(caught, author),
    () => {},
  );
  let wasStale = false;

  function work(): void {
    const message = toWorker.shift();
    if (message?.type === 'propose' || message?.type === 'revise') {
      const shown = message.action.kind === 'type' ? message.action.text.text : '';
      const known = queue.find(({ id }) => id === message.id);
      if (message.type === 'propose') {
        queue.push({ id: message.id, version: 0, shown, state: queue.length ? 'queued' : 'open' });
        toFrame.push({ type: queue.length > 1 ? 'queued' : 'waiting', id: message.id });
      } else if (known && known.state !== 'running') {
        Object.assign(known, { version: message.version, shown });
        if (known.state === 'turn') {
          known.state = 'open';
          toFrame.push({ type: 'waiting', id: known.id });
        }
      }
    } else if (message?.type === 'finished') {
      wasStale ||= message.result !== 'ran';
      queue.shift();
      toFrame.push({ type: 'ended', id: message.id, outcome: 'allowed' });
      if (queue[0]) {
        queue[0].state = 'turn';
        toFrame.push({ type: 'turn', id: queue[0].id });
      }
    }
  }

  const moves = {
    work,
    deliver() {
      const message = toFrame.shift();
      if (message) heldActions.hear(message);
    },
    allow() {
      const [head] = queue;
      if (head?.state !== 'open') return;
      head.state = 'running';
      allowed.push(head.shown);
      toFrame.push({ type: 'run', id: head.id, version: head.version });
    },
    pause: () => vi.advanceTimersByTime(1000),
  };
  const isBusy = () => toWorker.length + toFrame.length + queue.length > 0;
  return { merger, moves, ran, allowed, isBusy, wasStale: () => wasStale };
}

type Move = Element | 'work' | 'deliver' | 'allow' | 'pause';

const schedules = fc.array(
  fc.oneof(fc.constantFrom(...FIELDS), fc.constantFrom('work', 'deliver', 'allow', 'pause')),
  {
    size: 'medium',
  },
);

const [FIELD] = FIELDS as [Element];
const REVISION_CROSSES_TURN: Move[] = [
  FIELD,
  'pause',
  FIELD,
  'pause',
  'work',
  'allow',
  FIELD,
  'deliver',
  'deliver',
];

test('however messages cross, each key runs once, in order, and only as it was shown', () =>
  fc.assert(
    fc.asyncProperty(schedules, async (schedule) => {
      const frame = startFrame();
      const keys: number[] = [];
      for (const move of schedule) {
        if (typeof move === 'string') frame.moves[move]();
        else frame.merger.add(typed(move, [keys.push(keys.length) - 1]), {}, 'quiet');
        await vi.advanceTimersByTimeAsync(0);
      }
      do {
        for (const move of Object.values(frame.moves)) move();
        await vi.advanceTimersByTimeAsync(0);
      } while (frame.isBusy());

      for (const run of frame.ran) expect(frame.allowed).toContain(`${run}`);
      const ranKeys = frame.ran.flat();
      expect(ranKeys).toEqual(frame.wasStale() ? [...new Set(ranKeys)] : keys);
    }),
    { numRuns: 300, examples: [[REVISION_CROSSES_TURN]] },
  ));

test('a run of keys in one field is one step, and another field starts the next', () =>
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...FIELDS)), (fields) => {
      const proposed: CaughtAction[] = [];
      const merger = new Merger(
        (caught) => proposed.push(caught),
        () => {},
      );
      for (const [key, field] of fields.entries()) merger.add(typed(field, [key]), {}, 'quiet');
      merger.flush();
      expect(proposed.map(({ element }) => element)).toEqual(
        fields.filter((field, i) => field !== fields[i - 1]),
      );
    }),
  ));

test('the predicted text is what an editor would hold', () => {
  const keys = fc.array(
    fc.constantFrom(
      'a',
      'é',
      '😀',
      ' ',
      'Backspace',
      'Delete',
      'ArrowLeft',
      'ArrowRight',
      'Home',
      'End',
    ),
  );
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z]{0,6}$/), keys, (before, pressed) => {
      const characters = [...before];
      let caret = characters.length;
      for (const key of pressed) {
        if (key === 'Backspace') caret && characters.splice(--caret, 1);
        else if (key === 'Delete') characters.splice(caret, 1);
        else if (key === 'ArrowLeft') caret = Math.max(0, caret - 1);
        else if (key === 'ArrowRight') caret = Math.min(characters.length, caret + 1);
        else if (key === 'Home') caret = 0;
        else if (key === 'End') caret = characters.length;
        else characters.splice(caret++, 0, key);
      }
      const strokes = pressed.map((key) => ({ ...ENTER, key }));
      expect(predict(before, [before.length, before.length], strokes).result).toBe(
        characters.join(''),
      );
    }),
  );
});
