import type { Place } from '../../model/action';
import type { TabEvent } from '../../model/request';
import type { CannotHold } from '../../model/ui-messages';
import { isCommand } from '../../policy/effects/address';
import { isGetting } from '../../policy/requests/read-request';
import { unawaited } from '../core/background-work';
import type { TabKey } from '../core/ports';
import type { RequestGate } from '../requests/request-gate';
import type { DebuggerSession } from './debugger-session';
import type { DebuggerAttachment, Debuggers } from './debuggers';
import { rejectIfForeignFrameLoads } from './foreign-frames';
import { HeldTab } from './held-tab';
import { blockOpenSockets } from './open-sockets';
import type { Candidate } from './paused-requests';

export interface TabHoldPorts {
  debuggers: Pick<Debuggers, 'attach' | 'detach'>;
  requests: Pick<RequestGate, 'note' | 'judge' | 'release' | 'unsentIn' | 'driverOf' | 'readings'>;
  /** Resolves once Chrome blocks the changes of just the tabs that are not held. */
  updateRules(): Promise<void>;
  /** The hold that answers for a service worker's requests. */
  ownerOf(serviceWorker: string): TabHold | undefined;
  isAsking(): boolean;
  blockChanged(tab: number, why: CannotHold | undefined): void;
  changed(): void;
}

const whyRefused = (error: unknown): CannotHold =>
  /different extension/.test(String(error)) ? 'other-extension' : 'closed-page';

/** Sees that nothing leaves one tab unjudged: it is held by the debugger, or else it is blocked. */
export class TabHold {
  /** The spell of supervision. Without one the tab is the person's, and may keep what was not allowed. */
  spell: string | undefined;
  isHeld = false;
  cannotHold: CannotHold | undefined;
  /** That of the latest attachment. */
  held: HeldTab | undefined;
  /** When the agent last did something here. */
  activeAt = 0;
  private readonly lifetime = new AbortController();
  private session: DebuggerSession | undefined;
  private attaching: Promise<DebuggerSession | undefined> | undefined;
  private readonly judging = new Set<Candidate>();
  /** Those that the gate has, and has not decided at once. */
  private readonly waiting = new Set<Candidate>();
  private repost: 'begun' | 'done' | undefined;
  private areSocketsBlocked = false;
  /** It ended with nothing left to hold, and not because the tab closed. */
  private isFreed = false;

  constructor(
    readonly tab: number,
    /** Every name that the gate knows the tab by: its id, or its target's from the relay. The last is current. */
    public keys: TabKey[],
    private readonly ports: TabHoldPorts,
  ) {}

  get key(): TabKey {
    return this.keys.at(-1) ?? this.tab;
  }

  /** It is the person's, nothing is being judged, and the page keeps nothing that was not allowed. */
  get mayEnd(): boolean {
    const { requests } = this.ports;
    return (
      !this.spell && this.judging.size === 0 && !this.keys.some((key) => requests.unsentIn(key))
    );
  }

  /** Takes in the tab's present spell, and whatever else has changed in the worker. */
  follow(spell: string | undefined): void {
    const before = this.spell;
    this.spell = spell;
    if (spell && !before) {
      this.keys = [...this.keys.filter((key) => key !== this.tab), this.tab];
      this.note({ type: 'visit' });
    }
    if (before && !spell) this.notePerson();
    if (!spell && this.isHeld && !this.mayEnd) this.held?.watchInput();
    if (this.waiting.size > 0 && this.ports.isAsking())
      for (const candidate of this.waiting) candidate.secure?.();
  }

  /** Attaches unless it has. Resolves once the tab is held, or with nothing if it cannot be. */
  hold(): Promise<DebuggerSession | undefined> {
    this.attaching ??= this.attach();
    return this.attaching;
  }

  async lacksCookies(url: string): Promise<boolean> {
    const answer = await (await this.attaching)?.send('Network.getCookies', { urls: [url] });
    return answer?.cookies.length === 0;
  }

  /** Our rule has stopped the tab's navigation, which is sent again once the gate can judge it. */
  async navigationBlocked(): Promise<void> {
    // Another extension's rule may have stopped it, and would again.
    if (this.repost) return;
    this.repost = 'begun';
    await (await this.hold())?.attempt('Page.reload');
  }

  note(event: TabEvent): void {
    if (event.type === 'reload' && this.repost === 'begun') this.repost = 'done';
    else if ((this.spell || event.type === 'navigated') && !this.isDriven()) {
      this.activeAt = Date.now();
      this.ports.requests.note(this.key, event);
    }
  }

  async end(): Promise<void> {
    const { debuggers, requests } = this.ports;
    this.isFreed = this.mayEnd;
    this.lifetime.abort();
    // The relay may have taken its tab back.
    for (const key of this.keys) if (!requests.driverOf(key)) requests.release(key);
    await this.held?.end();
    // A replay of the person's own input may have replaced the attachment.
    if (!this.session?.signal.aborted) await debuggers.detach(this.tab);
    await this.blockSockets(false);
  }

  private notePerson(): void {
    if (!this.spell && !this.isDriven()) this.ports.requests.note(this.key, { type: 'person' });
  }

  private isDriven(): boolean {
    return !!this.held && this.ports.requests.driverOf(this.held.targetId) !== undefined;
  }

  private async attach(wasThrownOut = false): Promise<DebuggerSession | undefined> {
    const { debuggers, updateRules, changed } = this.ports;
    const { signal } = this.lifetime;
    let attachment: DebuggerAttachment | undefined;
    this.session = undefined;
    try {
      await updateRules();
      signal.throwIfAborted();
      attachment = await debuggers.attach(this.tab);
      this.session = attachment.session;
      if (wasThrownOut) await rejectIfForeignFrameLoads(attachment.session);
      signal.throwIfAborted();
      this.held = new HeldTab(attachment, {
        judge: (candidate, ended) => this.take(candidate, ended),
        note: (event) => this.note(event),
        inputSeen: () => this.notePerson(),
        hostsChanged: () => unawaited(updateRules()),
      });
      await this.held.ready;
      attachment.session.signal.throwIfAborted();
    } catch (error) {
      this.failed(attachment, error);
      return attachment?.session.signal.aborted && !attachment.wasCancelled && !signal.aborted
        ? this.holdAgain()
        : undefined;
    }
    const { session } = attachment;
    session.signal.addEventListener('abort', () => this.detached(attachment), { signal });
    this.isHeld = true;
    this.setBlock(undefined);
    changed();
    await Promise.all([updateRules(), this.blockSockets(false)]);
    return session;
  }

  private failed(attachment: DebuggerAttachment | undefined, error: unknown): void {
    this.attaching = undefined;
    if (attachment?.wasCancelled) this.block('bar-cancelled');
    else if (!attachment?.session.signal.aborted) this.block(whyRefused(error));
  }

  /** Chrome gives one reason for a closed tab and for a page that it closes to us. Attaching tells which. */
  private detached({ wasCancelled }: DebuggerAttachment): void {
    this.isHeld = false;
    this.attaching = undefined;
    if (wasCancelled) this.block('bar-cancelled');
    else void this.holdAgain();
  }

  private holdAgain(): Promise<DebuggerSession | undefined> {
    this.attaching = this.attach(true);
    return this.attaching;
  }

  private block(why: CannotHold): void {
    if (this.lifetime.signal.aborted) return;
    this.setBlock(why);
    this.repost = undefined;
    unawaited(Promise.all([this.ports.updateRules(), this.blockSockets(true)]));
    this.ports.changed();
  }

  private setBlock(why: CannotHold | undefined): void {
    if (why === this.cannotHold) return;
    this.cannotHold = why;
    this.ports.blockChanged(this.tab, why);
  }

  private async blockSockets(isOn: boolean): Promise<void> {
    if (!isOn && !this.areSocketsBlocked) return;
    this.areSocketsBlocked = isOn;
    await blockOpenSockets(this.tab, isOn);
  }

  private take(
    candidate: Candidate & { place: Place; serviceWorker?: string },
    signal: AbortSignal,
  ) {
    const { serviceWorker, send } = candidate;
    if (this.lifetime.signal.aborted) return this.isFreed ? send() : Promise.resolve(false);
    // Each tab's debugger pauses a request of a service worker that they share.
    const isAnothers = serviceWorker && (this.ports.ownerOf(serviceWorker) ?? this) !== this;
    return isAnothers || this.isDriven() ? send() : this.judge(candidate, signal);
  }

  private async judge(candidate: Candidate & { place: Place }, signal: AbortSignal) {
    const { requests, isAsking, changed } = this.ports;
    const { request, place, send } = candidate;
    const { spell, key } = this;
    this.judging.add(candidate);
    try {
      // Whether a script is behind a GET matters only if the GET does more than read.
      const matters = () => requests.readings.isCarrying(candidate) || isCommand(request.url);
      if (spell && (!isGetting(request) || matters())) {
        await Promise.all([this.held?.caughtUp(), requests.readings.doubtAbout(candidate)]);
        // What the agent began does not become the person's by their taking over.
        if (spell !== this.spell) return false;
      }
      const verdict = requests.judge({ tab: key, session: spell, place, request, send }, signal);
      this.waiting.add(candidate);
      if (isAsking()) candidate.secure?.();
      return await verdict;
    } finally {
      this.waiting.delete(candidate);
      this.judging.delete(candidate);
      if (this.judging.size === 0 && !this.spell) changed();
    }
  }
}
