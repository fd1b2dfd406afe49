import { EventEmitter } from 'node:events';
import { expect, test } from 'vitest';
import { TrackedActions } from '../../../lib/relay/actions/tracked-actions';

test('a request is said not to have left only if the worker died before it was sent', async () => {
  const worker = Object.assign(new EventEmitter(), { call: async () => true });
  const actions = new TrackedActions(worker as never);
  const request = () => actions.request(undefined, undefined, async () => true);
  const [waiting, sent] = [request(), request()];
  worker.emit('event', { type: 'send', id: sent.id });
  worker.emit('down');
  expect(await actions.rejectionOf([waiting])).toContain('was not done');
  expect(await actions.rejectionOf([sent])).toContain('may have reached the page');
});
