import { once } from 'node:events';
import type { Socket } from 'node:net';
import type { AgentEndpoint, Relay } from '../../relay/api';
import { KEEPER, openChannel, WRAPPER } from './channel';

export interface Kept {
  /** Gives nothing if the keeper began to leave before the browser was up. */
  relay: Promise<Relay | undefined>;
  headless: boolean;
}

/** Serves one wrapper its endpoint. Resolves when the wrapper has left or died, and the endpoint is closed. */
export async function serveMember(socket: Socket, kept: Kept): Promise<void> {
  let relay: Relay | undefined;
  let opened: AgentEndpoint | undefined;
  const proposals = new Map<number, AbortController>();

  function endpoint(): AgentEndpoint {
    if (opened) return opened;
    throw new Error('No endpoint is open.');
  }

  async function withdrawable<T>(id: number, work: (signal: AbortSignal) => Promise<T>) {
    const withdrawal = new AbortController();
    proposals.set(id, withdrawal);
    return work(withdrawal.signal).finally(() => proposals.delete(id));
  }

  const wrapper = openChannel(
    socket,
    { ours: KEEPER, theirs: WRAPPER },
    {
      async join() {
        relay = await kept.relay;
        return relay && { port: relay.port, headless: kept.headless };
      },
      // A call that the endpoint's closing has ended still asks whether the browser is there.
      ping: async () => {},
      saveRun: async (run) => relay?.saveRun(run),
      async openEndpoint(terms) {
        const unheard = () => {};
        opened ??= relay
          ?.openEndpoint({ ...terms, oneSession: true })
          .on('waiting', (event) => wrapper.waiting.asEvent(event).catch(unheard))
          .on('ended', (event) => wrapper.ended.asEvent(event).catch(unheard))
          .on('covered', (event) => wrapper.covered.asEvent(event).catch(unheard))
          .on('visited', (event) => wrapper.visited.asEvent(event).catch(unheard))
          .on('decided', () => wrapper.decided.asEvent().catch(unheard))
          .on('taken', (isTaken) => wrapper.taken.asEvent(isTaken).catch(unheard))
          .on('dialog', ({ ran }) => wrapper.dialog.asEvent({ ran }).catch(unheard));
      },
      async closeEndpoint() {
        const closing = endpoint().close();
        opened = undefined;
        await closing;
      },
      propose: (id, proposal) => withdrawable(id, (signal) => endpoint().propose(proposal, signal)),
      proposeIfRestricted: (id, proposal) =>
        withdrawable(id, async (signal) =>
          (await endpoint().isRestricted(proposal.action))
            ? endpoint().propose(proposal, signal)
            : undefined,
        ),
      withdraw: async (id) => proposals.get(id)?.abort(),
      withdrawAll: () => endpoint().withdrawAll(),
      decisions: (take) => endpoint().decisions(take),
      setPausing: async (on) => endpoint().setPausing(on),
      setLooking: async (on) => endpoint().setLooking(on),
      setFailingOnDialog: async (on) => endpoint().setFailingOnDialog(on),
      batch: (on) => endpoint().batch(on),
      flush: () => endpoint().flush(),
      settled: () => endpoint().settled(),
    },
  );
  await Promise.race([once(socket, 'end'), once(socket, 'close')]).catch(() => undefined);
  await opened?.close();
}
