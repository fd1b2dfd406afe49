// Which call tells the model of a request's outcome. The test plays the keeper and the server.
import { EventEmitter } from 'node:events';
import { expect, test } from 'vitest';
import { ActionsByCall } from '../../../lib/mcp/call-actions';
import { PersonWait } from '../../../lib/mcp/person-wait';
import { said, textOf } from '../../../lib/mcp/result';
import { acts, reads } from '../../../lib/mcp/servers/server';
import { Supervisor } from '../../../lib/mcp/supervisor';
import { type Action, NOWHERE } from '../../../lib/model/action';
import type { ActionRecord } from '../../../lib/model/record';
import { tellAgent } from '../../../lib/policy/tell-agent';
import type { EndpointEvents } from '../../../lib/relay/api';

const CLICK = {
  kind: 'click',
  place: NOWHERE,
  target: { role: 'button', name: 'Dismiss' },
} as Action;
const DELETE: Action = {
  kind: 'request',
  place: NOWHERE,
  method: 'DELETE',
  url: 'https://notes.example/notes/12',
  cause: { by: 'allowed', id: 'click' },
};
const REFUSED = { outcome: 'refused', reason: 'Keep it', pageMayHold: true } as const;

function setUp() {
  const events = Object.assign(new EventEmitter<EndpointEvents>(), {
    closed: new Promise<void>(() => {}),
  });
  const actions = new ActionsByCall();
  actions.listenTo(events);
  /** What happens during the server's next call, the next wait for the person, and the next look. */
  const next: Partial<Record<string, () => void>> = {};
  const play = (moment: string) => {
    const happen = next[moment];
    delete next[moment];
    happen?.();
  };
  const supervisor = new Supervisor({
    actions,
    drivesBrowser: true,
    takenTab: new PersonWait('Done'),
    maySave: () => false,
    noticeStop: () => async () => undefined,
    link: async () => ({
      lost: false,
      propose: async () => undefined,
      call: async (name) => void play(name) as never,
    }),
    async forward({ name }) {
      play('server');
      return { content: [{ type: 'text', text: `did ${name}` }] };
    },
    server: () => ({
      name: 'test',
      tools: { click: acts(), snapshot: reads() },
      async look() {
        play('look');
        return said('the page');
      },
    }),
  });
  return {
    next,
    call: (name: string) => supervisor.call({ name }, new AbortController().signal),
    waits: (id: string, action: Action) =>
      events.emit('waiting', { type: 'waiting', id, session: 's', action }),
    ends(id: string, action: Action, ending: Partial<ActionRecord>) {
      const record = { id, action, because: { step: 'mode', text: '' }, ...ending } as ActionRecord;
      events.emit('ended', { type: 'ended', record, message: tellAgent(record) });
    },
  };
}

test('a request that asks while the wrapper looks at the page is told by the same call', async () => {
  const { next, call, waits, ends } = setUp();
  next.server = () => waits('click', CLICK);
  next.settled = () => ends('click', CLICK, { outcome: 'allowed' });
  next.look = () => {
    waits('request', DELETE);
    next.settled = () => ends('request', DELETE, REFUSED);
  };
  const result = await call('click');
  expect(result.isError).toBe(true);
  expect(textOf(result)).toMatch(
    /^Refused by the user. Reason: Keep it\n.*may still show it.*\nDone:\n.*Dismiss.*\nNot done:\n.*notes\/12.*\(refused; the page may still show the change\)\nthe page$/,
  );
  expect(textOf(await call('snapshot'))).toBe('did snapshot');
});

test.each([
  [REFUSED, /Refused by the user. Reason: Keep it\n.*may still show it/],
  [{ outcome: 'allowed' } as const, /Allowed: the user approved the request/],
])('one that comes after the call is told by the next, once: %j', async (ending, told) => {
  const { call, waits, ends } = setUp();
  await call('click');
  waits('request', DELETE);
  expect(textOf(await call('snapshot'))).toMatch(/notes\/12.*\nIt waits for.*\ndid snapshot$/);
  ends('request', DELETE, ending);
  expect(textOf(await call('snapshot'))).toMatch(told);
  expect(textOf(await call('snapshot'))).toBe('did snapshot');
});

test('an earlier call’s request is not blamed on the call during which it comes', async () => {
  const { next, call, waits, ends } = setUp();
  next.server = () => ends('click', CLICK, { outcome: 'allowed-by-rule' });
  await call('click');
  next.server = () => waits('request', DELETE);
  next.settled = () => ends('request', DELETE, REFUSED);
  const result = await call('click');
  expect(result.isError).toBeUndefined();
  expect(textOf(result)).toMatch(/^This followed from.*notes\/12.*\nRefused[\s\S]*\ndid click$/);
});

test('a request that a read causes leaves the read its result', async () => {
  const { next, call, ends } = setUp();
  next.server = () => {
    for (const id of ['first', 'retry'])
      ends(id, { ...DELETE, cause: { by: 'hover' } }, { outcome: 'parked' });
  };
  expect(textOf(await call('snapshot'))).toMatch(/^This followed.*\nParked: .*\ndid snapshot$/);
});
