import { once } from 'node:events';
import type { Socket } from 'node:net';
import { messageOf } from '../../host/failure';
import type { AgentEndpoint, Ended, Relay } from '../../relay/api';
import { type Order, receive, send, ToKeeper } from './channel';

/** Serves one wrapper its endpoint. Resolves when the wrapper has left or died, and the endpoint is closed. */
export async function serveMember(socket: Socket, opening: Promise<Relay>): Promise<void> {
  let opened: AgentEndpoint | undefined;
  const proposals = new Map<number, AbortController>();

  async function obey(id: number, order: Order, relay: Relay): Promise<Ended | undefined> {
    if (order.type === 'save-run') return void (await relay.saveRun(order.run));
    if (order.type === 'open-endpoint') {
      opened ??= relay
        .openEndpoint({ ...order.terms, oneSession: true })
        .on('waiting', (event) => send(socket, event))
        .on('ended', (event) => send(socket, event))
        .on('dialog', ({ ran }) => send(socket, { type: 'dialog', ran }));
      return;
    }
    // A call that the endpoint's closing has ended still asks whether the browser is there.
    if (order.type === 'ping') return;
    const agentEndpoint = opened;
    if (!agentEndpoint) throw new Error('No endpoint is open.');
    switch (order.type) {
      case 'propose':
      case 'propose-if-restricted': {
        const withdrawal = new AbortController();
        proposals.set(id, withdrawal);
        try {
          const isDue =
            order.type === 'propose' || (await agentEndpoint.isRestricted(order.proposal.action));
          return isDue ? await agentEndpoint.propose(order.proposal, withdrawal.signal) : undefined;
        } finally {
          proposals.delete(id);
        }
      }
      case 'withdraw':
        return void proposals.get(order.order)?.abort();
      case 'pausing':
        return void agentEndpoint.setPausing(order.on);
      case 'fail-on-dialog':
        return void agentEndpoint.setFailingOnDialog(order.on);
      case 'batch':
        return void (await agentEndpoint.batch(order.on));
      case 'flush':
        return void (await agentEndpoint.flush());
      case 'settled':
        return void (await agentEndpoint.settled());
      case 'withdraw-all':
        return void (await agentEndpoint.withdrawAll());
      case 'close-endpoint':
        opened = undefined;
        return void (await agentEndpoint.close());
    }
  }

  receive(socket, ToKeeper, ({ id, order }) =>
    opening
      .then((relay) => obey(id, order, relay))
      .then(
        (ended) => send(socket, { type: 'answer', id, ended }),
        (error) => send(socket, { type: 'answer', id, error: messageOf(error) }),
      ),
  );
  await Promise.race([once(socket, 'end'), once(socket, 'close')]).catch(() => undefined);
  await opened?.close();
}
