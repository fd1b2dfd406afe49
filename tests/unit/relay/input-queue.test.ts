import { setImmediate as nextTask } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import type { TrackedAction } from '../../../lib/relay/actions/tracked-action';
import { DONE } from '../../../lib/relay/cdp/command';
import { Changes } from '../../../lib/relay/cdp/waiting';
import type { Adapter } from '../../../lib/relay/clients/adapter';
import { type InputPorts, InputQueue } from '../../../lib/relay/input/input-queue';

const NO = 'Refused by the user.';

const mouse = (type: string, clickCount = 1) => ({
  method: 'Input.dispatchMouseEvent',
  params: { type, clickCount },
});
const key = (type: string, name: string) => ({
  method: 'Input.dispatchKeyEvent',
  params: { type, key: name },
});
const COMMANDS = {
  hover: mouse('mouseMoved'),
  press: mouse('mousePressed'),
  press2: mouse('mousePressed', 2),
  release: mouse('mouseReleased'),
  fill: { method: 'Input.insertText', params: { text: 'A note' } },
  'a↓': key('keyDown', 'a'),
  'a↑': key('keyUp', 'a'),
  'Enter↓': key('keyDown', 'Enter'),
  'Enter↑': key('keyUp', 'Enter'),
  'Control↓': key('keyDown', 'Control'),
  'Control↑': key('keyUp', 'Control'),
};
type Name = keyof typeof COMMANDS;

/** A tab whose frame holds a release, a fill and Enter, and keeps letters in an open run. */
function setUp(failsOn: Adapter['failsOn'] = 'release', ports: Partial<InputPorts> = {}) {
  const log: string[] = [];
  const changes = new Changes();
  const proposed: TrackedAction[] = [];
  const frame = { isTyping: false, answers: true, isBlind: false };
  let held: TrackedAction[] = [];
  function hold(): void {
    const tracked: TrackedAction = { id: `${proposed.length}`, runner: 'page' };
    frame.isTyping = false;
    proposed.push(tracked);
    held.push(tracked);
    expect(queue.takes(tracked)).toBe(true);
  }
  const queue: InputQueue = new InputQueue(
    {
      changes,
      async rejectionOf(actions) {
        await changes.until(() => actions.every(({ ended }) => ended));
        return actions.find(({ rejection }) => rejection)?.rejection;
      },
    },
    {
      async arm() {
        log.push('arm');
        held = [];
        return {
          complete: frame.answers,
          async disarm(flush) {
            log.push('disarm');
            if (flush && frame.isTyping) hold();
            return { held, typing: frame.isTyping };
          },
        };
      },
      isStopped: () => false,
      judgeUnseen: async () => undefined,
      earlierRequests: () => undefined,
      ownRequests: async () => undefined,
      ...ports,
    },
  );
  async function send(name: Name): Promise<string> {
    const answer = await queue.send({
      command: { id: 1, ...COMMANDS[name] },
      adapter: { failsOn },
      via: { cdpSession: '', targetId: '' },
      async forward() {
        log.push(name);
        await nextTask();
        if (name === 'a↓') frame.isTyping = true;
        if (!frame.isBlind && ['release', 'fill', 'Enter↓'].includes(name)) hold();
        return DONE;
      },
    });
    return typeof answer === 'string' ? answer : 'done';
  }
  /** Ends the open action, and gives the answer that must have waited for it. */
  async function decided<T>(answer: Promise<T>, rejection?: string): Promise<T> {
    let isAnswered = false;
    void answer.then(() => {
      isAnswered = true;
    });
    await expect.poll(() => proposed.some(({ ended }) => !ended), { interval: 1 }).toBe(true);
    await nextTask();
    expect(isAnswered).toBe(false);
    for (const tracked of proposed)
      if (!tracked.ended) Object.assign(tracked, { ended: true, rejection });
    changes.notify();
    return answer;
  }
  const together = (...names: Name[]) => Promise.all(names.map(send));
  async function inTurn(...names: Name[]): Promise<string[]> {
    const answers = [];
    for (const name of names) answers.push(await send(name));
    return answers;
  }
  return { queue, frame, log, hold, send, together, inTurn, decided };
}

describe('the pointer', () => {
  test('a hover arms nothing', async () => {
    const { send, log, queue } = setUp();
    await send('hover');
    expect(log).toEqual(['hover']);
    expect(queue.takes({ id: 'of a script', runner: 'page' })).toBe(false);
  });

  test.each([undefined, NO])(
    'a click sent at once has one arming and one answer: %s',
    async (no) => {
      const { together, decided, log, queue } = setUp();
      expect(await decided(together('press', 'release'), no)).toEqual([no ?? 'done', no ?? 'done']);
      expect(log).toEqual(['arm', 'press', 'release', 'disarm']);
      expect(queue.isUnsettled).toBe(false);
    },
  );

  test('a client that would keep its button down hears of it on the next press', async () => {
    const { send, inTurn, decided, log } = setUp('press');
    expect(await decided(inTurn('press', 'release'), NO)).toEqual(['done', 'done']);
    log.length = 0;
    expect(await inTurn('press', 'release', 'press2', 'release')).toEqual([
      NO,
      'done',
      'done',
      'done',
    ]);
    expect(log).toEqual([]);
    await send('press');
    expect(log).toContain('press');
  });

  test('a silent frame gets no input', async () => {
    const { send, frame, log } = setUp();
    frame.answers = false;
    expect(await send('fill')).toContain('stopped answering');
    expect(log).toEqual(['arm', 'disarm']);
  });
});

describe('keys', () => {
  test('are acknowledged at once, and the next command waits in their place', async () => {
    const { inTurn, decided, queue, log } = setUp();
    expect(await inTurn('a↓', 'a↑')).toEqual(['done', 'done']);
    expect(log).toEqual(['arm', 'a↓', 'disarm', 'a↑']);
    expect(queue.isUnsettled).toBe(true);
    expect(await decided(queue.settle(), NO)).toBe(NO);
    expect([queue.isUnsettled, await queue.settle()]).toEqual([false, undefined]);
  });

  test('that a frame proposes by itself are still waited for', async () => {
    const { inTurn, decided, queue, hold } = setUp();
    await inTurn('a↓', 'a↑');
    hold();
    expect(await decided(queue.settle(), NO)).toBe(NO);
  });

  test('that are refused take the click after them along', async () => {
    const { inTurn, together, decided, log } = setUp();
    await inTurn('a↓', 'a↑');
    expect(await decided(together('press', 'release'), NO)).toEqual(['done', NO]);
    expect(log).not.toContain('press');
  });

  test('are told to one of two commands that wait for them', async () => {
    const { inTurn, decided, queue } = setUp();
    await inTurn('a↓', 'a↑');
    const told = await decided(Promise.all([queue.settle(), queue.settle()]), NO);
    expect(told.filter(Boolean)).toEqual([NO]);
  });

  test('a refused shortcut is told once its modifier is up', async () => {
    const { inTurn, decided, log } = setUp();
    const answers = await decided(inTurn('Control↓', 'Enter↓', 'Enter↑', 'Control↑'), NO);
    expect(answers).toEqual(['done', 'done', 'done', NO]);
    expect(log.filter((name) => name.endsWith('↑'))).toEqual(['Control↑']);
  });
});

describe('what no frame holds', () => {
  test.each([
    [undefined, ['fill']],
    [NO, []],
  ])('input that the relay judges by itself, with the rejection %s', async (rejection, sent) => {
    const { send, log, frame } = setUp('release', { judgeUnseen: async () => ({ rejection }) });
    frame.isBlind = true;
    expect(await send('fill')).toBe(rejection ?? 'done');
    expect(log).toEqual(sent);
  });

  test("an earlier call's refused request stops the next action", async () => {
    const { together, log } = setUp('release', { earlierRequests: async () => NO });
    expect(await together('press', 'release')).toEqual(['done', NO]);
    expect(log).toEqual([]);
  });

  test("an allowed action hears of its own request's refusal", async () => {
    const { send, decided } = setUp('release', { ownRequests: async () => NO });
    expect(await decided(send('fill'))).toBe(NO);
  });
});
