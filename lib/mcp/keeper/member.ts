import { once } from 'node:events';
import type { Socket } from 'node:net';
import { messageOf } from '../../host/failure';
import type { Ended, Relay, Seat } from '../../relay/api';
import { type Order, receive, send, ToKeeper } from './channel';

/** Serves one wrapper its seat. Resolves when the wrapper has left or died, and the seat is closed. */
export async function serveMember(socket: Socket, opening: Promise<Relay>): Promise<void> {
  let opened: Seat | undefined;
  const proposals = new Map<number, AbortController>();

  async function obey(id: number, order: Order, relay: Relay): Promise<Ended | undefined> {
    if (order.type === 'save-run') return void (await relay.saveRun(order.run));
    if (order.type === 'open-seat') {
      opened ??= relay
        .openSeat({ ...order.terms, oneSession: true })
        .on('waiting', (event) => send(socket, event))
        .on('ended', (event) => send(socket, event))
        .on('dialog', ({ ran }) => send(socket, { type: 'dialog', ran }));
      return;
    }
    // A call that the seat's closing has ended still asks whether the browser is there.
    if (order.type === 'ping') return;
    const seat = opened;
    if (!seat) throw new Error('No seat is open.');
    switch (order.type) {
      case 'propose':
      case 'propose-if-restricted': {
        const withdrawal = new AbortController();
        proposals.set(id, withdrawal);
        try {
          const isDue =
            order.type === 'propose' || (await seat.isRestricted(order.proposal.action));
          return isDue ? await seat.propose(order.proposal, withdrawal.signal) : undefined;
        } finally {
          proposals.delete(id);
        }
      }
      case 'withdraw':
        return void proposals.get(order.order)?.abort();
      case 'pausing':
        return void seat.setPausing(order.on);
      case 'fail-on-dialog':
        return void seat.setFailingOnDialog(order.on);
      case 'gather':
        return void (await seat.gather(order.on));
      case 'flush':
        return void (await seat.flush());
      case 'settled':
        return void (await seat.settled());
      case 'withdraw-all':
        return void (await seat.withdrawAll());
      case 'close-seat':
        opened = undefined;
        return void (await seat.close());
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
