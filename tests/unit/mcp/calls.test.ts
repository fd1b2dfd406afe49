import type { Progress } from '@modelcontextprotocol/sdk/types.js';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Calls } from '../../../lib/mcp/calls';
import { said, type ToolCall, type ToolResult, textOf } from '../../../lib/mcp/result';
import type { Action } from '../../../lib/model/action';
import { NOWHERE } from '../../../lib/model/action';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const SEND = { name: 'send', arguments: { to: 'ada' } };
const ACTION: Action = { kind: 'tool', place: NOWHERE, name: 'send', arguments: { text: '{}' } };

function setUp({ waits = true, waitMs = 50_000 } = {}) {
  const runs: { call: ToolCall; signal: AbortSignal; finish(result: ToolResult): void }[] = [];
  const calls = new Calls({
    actions: { waiting: new Map(waits ? [['a', ACTION]] : []), delayedSince: () => waits },
    waitMs,
    run: (call, signal) => new Promise((finish) => runs.push({ call, signal, finish })),
  });
  const progress: Progress[] = [];
  const ask = (call: ToolCall, signal = new AbortController().signal) =>
    calls.answer(call, { signal, progress: (one) => progress.push(one) });
  async function outlast(call: ToolCall) {
    const answer = ask(call);
    await vi.advanceTimersByTimeAsync(55_000);
    const result = await answer;
    const id = /"id": "([\w-]+)"/.exec(textOf(result))?.[1];
    return { result, resume: { name: 'wait_for_approval', arguments: { id } } };
  }
  return { calls, runs, progress, ask, outlast };
}

test('a call that waits says so before 60 s, as often as it takes, and runs once', async () => {
  const { runs, ask, outlast } = setUp();
  const { result, resume } = await outlast(SEND);
  expect(textOf(result)).toMatch(/^Still waiting.*Run the tool “send”/);
  expect(result.isError).toBeUndefined();
  expect((await outlast(resume)).resume).toEqual(resume);
  runs[0]?.finish(said('sent'));
  expect([await ask(resume), await ask(resume)]).toEqual([said('sent'), said('sent')]);
  expect(runs).toHaveLength(1);
});

test('a repeat joins the call that still waits, and a later one runs anew', async () => {
  const { runs, ask, outlast } = setUp();
  await outlast(SEND);
  runs[0]?.finish(said('sent'));
  expect(textOf(await ask(structuredClone(SEND)))).toMatch(/^sent\n.*not run a second time/);
  expect(runs).toHaveLength(1);
  void ask(SEND);
  expect(runs).toHaveLength(2);
});

test('a model that went on hears that the call has ended, and may then make it anew', async () => {
  const { runs, ask, outlast } = setUp();
  const look = async () => {
    const answer = ask({ name: 'look' });
    runs.at(-1)?.finish(said('page'));
    return textOf(await answer);
  };
  const { resume } = await outlast(SEND);
  expect(await look()).toBe('page');
  runs[0]?.finish(said('sent'));
  expect(await look()).toMatch(
    new RegExp(`^page\\nThe send call .* ended.*${resume.arguments.id}`),
  );
  expect(await look()).toBe('page');
  expect(await ask(resume)).toEqual(said('sent'));
  void ask(SEND);
  expect(runs.filter(({ call }) => call.name === 'send')).toHaveLength(2);
});

test('cancelling wait_for_approval cancels the call', async () => {
  const { runs, ask, outlast } = setUp();
  const cancel = new AbortController();
  void ask((await outlast(SEND)).resume, cancel.signal);
  expect(runs[0]?.signal.aborted).toBe(false);
  cancel.abort();
  expect(runs[0]?.signal.aborted).toBe(true);
});

test('a slow call that waits for nobody is left alone', async () => {
  const { runs, progress, ask } = setUp({ waits: false });
  const answer = ask(SEND);
  await vi.advanceTimersByTimeAsync(120_000);
  runs[0]?.finish(said('at last'));
  expect([await answer, progress]).toEqual([said('at last'), []]);
});

test('progress grows, from our waiting into the server’s own', async () => {
  const { calls, runs, progress, ask } = setUp();
  void ask({ ...SEND, _meta: { progressToken: 7 } });
  await vi.advanceTimersByTimeAsync(4_000);
  for (const ended of [0, 1])
    calls.takeProgress(runs[0]?.call._meta?.progressToken, { progress: ended });
  expect(progress.map((one) => one.progress)).toEqual([0.01, 0.02, 1]);
});

test.each([500, 25_000])('a limit of %i ms is kept to', async (waitMs) => {
  const heard = vi.fn();
  void setUp({ waitMs }).ask(SEND).then(heard);
  await vi.advanceTimersByTimeAsync(waitMs - 100);
  expect(heard).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(100);
  expect(textOf(heard.mock.calls[0]?.[0])).toMatch(/^Still waiting/);
});

test('with no limit a call waits until it ends', async () => {
  const { runs, ask } = setUp({ waitMs: 0 });
  const answer = ask(SEND);
  await vi.advanceTimersByTimeAsync(600_000);
  runs[0]?.finish(said('sent'));
  expect(await answer).toEqual(said('sent'));
});

test('a wrong id or none gets the cause', async () => {
  const { ask, outlast } = setUp();
  const { resume } = await outlast(SEND);
  const wrong = await ask({ name: 'wait_for_approval', arguments: { id: 'x' } });
  expect(textOf(wrong)).toBe(`No call has the id "x". Still waiting: ${resume.arguments.id}.`);
  expect(await ask({ name: 'wait_for_approval' })).toMatchObject({ isError: true });
});
