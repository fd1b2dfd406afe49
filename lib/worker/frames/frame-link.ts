import type { Action } from '../../model/action';
import type { Reading } from '../../model/carried';
import { FrameMessage, type InputCommand } from '../../model/frame-messages';
import type { EndCause } from '../../model/record';
import { shownUrl } from '../../model/secrets';
import type { FoundSecret } from '../../model/value';
import type { z } from '../../model/zod';
import type { Gatekeeper } from '../core/gatekeeper';
import type { PendingAction, Revisable } from '../core/pending-action';
import type { TabKey } from '../core/ports';
import type { RequestGate } from '../requests/request-gate';
import { vouchedPlace } from '../senders';
import { Envelope, unreadable } from '../unreadable';
import type { FrameOrder } from './frame-order';
import type { FramePort, FramePorts } from './frame-ports';
import type { Notices } from './notices';
import { PassThrough } from './pass-through';
import type { Pictures } from './pictures';
import type { Reveals } from './reveals';

/** What a link needs of the rest of the worker. */
export interface FrameLinkPorts {
  gate: Pick<Gatekeeper, 'lifecycle' | 'open' | 'sessions' | 'proposeRelayed'>;
  requests: Pick<RequestGate, 'note' | 'readings'>;
  frames: FramePorts;
  order: FrameOrder;
  notices: Notices;
  pictures: Pictures;
  groups: { noteUse(tab: TabKey): void };
  reveals: Reveals;
  tabs: {
    supervision: { sessionOf(tab: TabKey): string | undefined };
    greeted(frame: FramePort, first: boolean): void;
    tellStatus(frame: FramePort): void;
    whyGone(tab: TabKey): Promise<EndCause>;
    expectClose(tab: TabKey): void;
    forget(tab: TabKey): void;
  };
  relay: { attached: boolean; replay(id: string, commands: InputCommand[]): Promise<boolean> };
  replays: {
    prepare(tab: TabKey): void;
    send(tab: TabKey, commands: InputCommand[]): Promise<boolean>;
  };
}

/** The worker's side of `frame-messages.ts`, for one document. */
export class FrameLink {
  private readonly passing: PassThrough;

  constructor(
    private readonly parts: FrameLinkPorts,
    private readonly frame: FramePort,
  ) {
    this.passing = new PassThrough(frame);
  }

  hear(raw: unknown): void {
    const { data: message, error } = FrameMessage.safeParse(raw);
    const beginsAction = message?.type === 'propose' || (message?.type === 'merging' && message.on);
    this.parts.order.take(this.frame, beginsAction, (isOutOfOrder) =>
      message ? this.obey(message, isOutOfOrder) : this.hearBad(raw, error),
    );
  }

  closed(): void {
    this.parts.order.take(this.frame, false, () => this.forget());
  }

  private obey(message: FrameMessage, isOutOfOrder: boolean): void {
    if (message.type === 'hello') this.greet(message.webdriver);
    else if (message.type === 'input-seen') {
      this.parts.requests.note(message.relayTab ?? this.frame.tab, { type: message.what });
      if (message.what === 'person') this.parts.groups.noteUse(this.frame.tab);
    } else if (message.type === 'read') this.read(message.reading);
    else if (message.type === 'closing') this.parts.tabs.expectClose(this.frame.tab);
    else if (message.type === 'merging')
      this.parts.order[message.on ? 'merging' : 'merged'](this.frame);
    else if (message.type === 'propose') {
      const { id, session, action, sameAs, pastLimit, secrets, relayTab } = message;
      const description = {
        action: this.vouched(action, secrets),
        sameAs,
        pastLimit,
        secrets,
        version: 0,
      };
      this.propose(id, session, description, relayTab, isOutOfOrder);
    } else if (message.type === 'input') void this.replay(message.id, message.commands);
    else if (this.passing.has(message.id)) this.passing.hear(message);
    else {
      const pending = this.pendingOf(message.id);
      if (!pending) return;
      const { lifecycle } = this.parts.gate;
      if (message.type === 'revise')
        lifecycle.revise(pending, {
          ...message,
          action: this.vouched(message.action, message.secrets),
        });
      else if (message.type === 'drop') lifecycle.drop(pending);
      else if (message.type === 'begun') lifecycle.begin(pending);
      else if (message.type === 'finished') lifecycle.finish(pending, message.result);
      else if (message.type === 'revealed')
        this.parts.reveals.answered(pending.id, message.action && this.vouched(message.action));
      else this.parts.pictures.measured(pending.id, message.layout);
    }
  }

  private read(reading: Reading): void {
    const { tabs, requests } = this.parts;
    const { tab } = this.frame;
    if (tabs.supervision.sessionOf(tab)) requests.readings.take(tab, reading);
  }

  private forget(): void {
    const { gate, frames, order, tabs } = this.parts;
    const { tab } = this.frame;
    frames.remove(this.frame);
    gate.lifecycle.frameGone(this.frame, () => tabs.whyGone(tab));
    order.merged(this.frame);
    // No event will report the end of a page that Chrome names no tab for.
    if (typeof tab === 'string') tabs.forget(tab);
  }

  private greet(webdriver: boolean): void {
    const { frames, tabs, notices } = this.parts;
    const first = this.frame.webdriver === undefined;
    this.frame.webdriver = webdriver;
    tabs.greeted(this.frame, first);
    if (!this.frame.closed) frames.add(this.frame);
    tabs.tellStatus(this.frame);
    notices.greeted(this.frame);
  }

  private propose(
    id: string,
    relaySession: string | undefined,
    description: Revisable,
    relayTab?: string,
    isOutOfOrder = false,
  ): void {
    const { gate, tabs, relay, replays } = this.parts;
    const { frame } = this;
    const proposal = { id, frame, relayTab, ...description };
    if (relaySession !== undefined) return void gate.proposeRelayed(relaySession, proposal);
    if (frame.webdriver === undefined) {
      // Without a hello, nothing says that this browser is not automated.
      frame.post({ type: 'ended', id, outcome: 'interrupted' });
      return;
    }
    const spell = tabs.supervision.sessionOf(frame.tab);
    if (spell === undefined) return void this.passing.add(id);
    replays.prepare(frame.tab);
    const session = gate.sessions.get(spell) ?? gate.sessions.open({ id: spell });
    gate.lifecycle.propose(
      { ...proposal, session, exposed: frame.webdriver && !relay.attached },
      isOutOfOrder ? { outcome: 'interrupted' } : undefined,
    );
  }

  private async replay(id: string, commands: InputCommand[]): Promise<void> {
    const { relay, replays } = this.parts;
    const pending = this.pendingOf(id);
    const running = pending?.phase === 'running' || this.passing.isRunning(id);
    const send = () =>
      pending?.session.relay ? relay.replay(id, commands) : replays.send(this.frame.tab, commands);
    this.frame.post({ type: 'input-sent', id, ok: running && (await send()) });
  }

  private hearBad(raw: unknown, error: z.ZodError): void {
    const { data: bad } = Envelope.safeParse(raw);
    if (!bad) return;
    const { lifecycle } = this.parts.gate;
    const place = { url: shownUrl(this.frame.sender.url ?? ''), origin: '' };
    const standIn = unreadable(bad.id, vouchedPlace(place, this.frame.sender), error);
    const pending = this.pendingOf(bad.id);
    if (bad.type === 'input') this.frame.post({ type: 'input-sent', id: bad.id, ok: false });
    else if (pending?.phase === 'running') lifecycle.finish(pending, 'interrupted');
    else if (pending) {
      const because = { step: 'limit', text: standIn.pastLimit ?? '' } as const;
      lifecycle.endEach([pending], { outcome: 'denied', because });
    } else if (bad.type === 'propose') this.propose(bad.id, bad.session, standIn);
  }

  /** A frame can speak only for its own actions. */
  private pendingOf(id: string): PendingAction | undefined {
    const pending = this.parts.gate.open.get(id);
    return pending?.frame === this.frame ? pending : undefined;
  }

  private vouched(action: Action, secrets?: FoundSecret[]): Action {
    const place = vouchedPlace(action.place, this.frame.sender);
    return this.parts.requests.readings.withCarried({ ...action, place }, secrets);
  }
}
