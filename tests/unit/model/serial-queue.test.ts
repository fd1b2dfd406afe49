import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { SerialQueue } from '../../../lib/model/serial-queue';

test('an idle queue starts a job at once, and stays idle after one that does not wait', async () => {
  const queue = new SerialQueue();
  const ran: string[] = [];
  void queue.run(() => ran.push('first'));
  const second = queue.run(async () => ran.push('second'));
  expect(ran).toEqual(['first', 'second']);

  await second;
  void queue.run(() => ran.push('third'));
  expect(ran).toEqual(['first', 'second', 'third']);
});

test('jobs wait for the one under way, keep their order and give their results', async () => {
  const queue = new SerialQueue();
  const ran: string[] = [];
  const results = await Promise.all([
    queue.run(() => nextTurn().then(() => ran.push('slow'))),
    queue.run(() => ran.push('quick')),
    queue.run(async () => ran.push('last')),
  ]);
  expect(ran).toEqual(['slow', 'quick', 'last']);
  expect(results).toEqual([1, 2, 3]);
});

test('a job that another adds runs after that one has ended', async () => {
  const queue = new SerialQueue();
  const ran: string[] = [];
  let inner: Promise<unknown> | undefined;
  await queue.run(async () => {
    inner = queue.run(() => ran.push('inner'));
    await nextTurn();
    ran.push('outer');
  });
  await inner;
  expect(ran).toEqual(['outer', 'inner']);
});

test('a job that throws or rejects fails alone', async () => {
  const queue = new SerialQueue();
  const results = await Promise.allSettled([
    queue.run(() => {
      throw 'thrown';
    }),
    queue.run(() => Promise.reject('rejected')),
    queue.run(() => 'done'),
  ]);
  expect(results).toEqual([
    { status: 'rejected', reason: 'thrown' },
    { status: 'rejected', reason: 'rejected' },
    { status: 'fulfilled', value: 'done' },
  ]);
});
