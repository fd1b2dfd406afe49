import type { Protocol } from 'devtools-protocol';
import { SerialQueue } from '../../model/serial-queue';
import type { CdpSession, Chrome, ChromeEvent } from '../cdp/chrome';
import type { Command, Reply } from '../cdp/command';
import { HeldAnswers } from '../scripts/held-answers';
import type { Attachment, ViewedTab } from './attachment';
import { ClientInterceptions } from './client-interceptions';
import { withoutCookies } from './cookie-headers';
import { isShown } from './shown-events';
import type { Agent, TargetInfo, Targets } from './targets';
import { Worlds } from './worlds';

/** The session that a view is for. */
export interface Viewer<Tab> {
  readonly agent: Agent;
  readonly isClosed: boolean;
  /** Puts the target under the gate, before the client hears of it. */
  cover(info: TargetInfo): Promise<Tab | undefined>;
}

/** What is the person's, in the tabs that the client may know of. */
export interface Privacy<Tab> {
  isTaken(info: TargetInfo): boolean;
  /** Whether the client hears of the event, or what that waits for. `deliver` brings it up again later. */
  admits(
    attachment: Attachment<Tab>,
    event: ChromeEvent,
    deliver: () => void,
  ): boolean | Promise<unknown>;
}

const DEFAULT_FILTER = [{ type: 'browser', exclude: true }, { type: 'tab', exclude: true }, {}];

function matches(filter: Protocol.Target.TargetFilter | undefined, { type }: TargetInfo): boolean {
  const entry = filter?.find((candidate) => (candidate.type ?? type) === type);
  return entry !== undefined && !entry.exclude;
}

/** The browser as one client sees it: its CDP sessions and their events, less everything that is hidden. */
export class View<Tab extends ViewedTab> {
  readonly root: Attachment<Tab>;
  private readonly attachments = new Map<CdpSession, Attachment<Tab>>();
  /** The targets that the client would know of, if they were not hidden. */
  private readonly withheld = new Set<string>();
  /** Clients depend on the order of events and replies, and some events need a question to Chrome first. */
  private readonly outgoing = new SerialQueue();

  constructor(
    private readonly chrome: Chrome,
    private readonly targets: Targets,
    private readonly viewer: Viewer<Tab>,
    private readonly privacy: Privacy<Tab>,
    cdpSession: CdpSession,
    private readonly write: (message: object) => void,
  ) {
    this.root = this.add({ cdpSession, targetId: '' });
    targets.on('changed', this.review).on('destroyed', this.forget);
  }

  attachmentOf(sessionId: string | undefined): Attachment<Tab> | undefined {
    const attachment = sessionId ? this.attachments.get(sessionId) : this.root;
    return attachment?.sessionId === (sessionId || undefined) ? attachment : undefined;
  }

  has(cdpSession: CdpSession): boolean {
    return this.attachments.has(cdpSession);
  }

  answer({ id, sessionId }: Pick<Command, 'sessionId'> & { id?: number }, reply: Reply): void {
    const write = () => this.write({ id, ...reply, sessionId });
    if (this.attachmentOf(sessionId)?.answers.release(id)) write();
    else void this.outgoing.run(write);
  }

  /** Resolves once the client has been sent every event so far. */
  caughtUp(): Promise<void> {
    return this.outgoing.run(() => {});
  }

  /** Remembers which new targets a CDP session wants, since Chrome will not report one that we reveal. */
  beforeForwarding(attachment: Attachment, command: Command): void {
    const { method, params } = command;
    attachment.paused.beforeForwarding(command);
    if (method === 'Target.detachFromTarget') this.failUndecidedUnder(params.sessionId);
    const filter = Array.isArray(params.filter) ? params.filter : DEFAULT_FILTER;
    if (method === 'Target.setDiscoverTargets') {
      attachment.discovers = params.discover ? filter : undefined;
    } else if (method === 'Target.setAutoAttach' && !attachment.tab) {
      const isOnBrowser = this.targets.get(attachment.targetId)?.type !== 'tab';
      attachment.autoAttaches = params.autoAttach && isOnBrowser ? filter : undefined;
    }
  }

  /** A taken tab stays with a client that is already on it, whose commands then wait. */
  hides(info: TargetInfo): boolean {
    const { targets } = this;
    if (targets.isHidden(info, this.viewer.agent)) return true;
    if (!this.privacy.isTaken(info)) return false;
    const top = targets.topOf(info).targetId;
    return ![...this.attachments.values()].some(
      ({ targetId, isCut }) => !isCut && targets.pageOf(targetId) === top,
    );
  }

  async visibleOf(infos: TargetInfo[]): Promise<TargetInfo[]> {
    const { targets } = this;
    await Promise.all(infos.map((info) => targets.pair(info)));
    return infos
      .filter((info) => !this.hides(info))
      .map((info) =>
        this.privacy.isTaken(info) ? { ...info, url: 'about:blank', title: '' } : info,
      );
  }

  /** To the client, the target closes and a new one opens. */
  async reattach(targetId: string): Promise<void> {
    const { chrome } = this;
    for (const { cdpSession, parent } of this.on([targetId])) {
      await chrome.detach(cdpSession);
      if (!parent) continue;
      await chrome.send(parent.cdpSession, 'Target.attachToTarget', { targetId, flatten: true });
    }
  }

  onDisconnect(): void {
    for (const { paused } of this.attachments.values()) paused.failUndecided();
  }

  close(): Promise<void> {
    this.targets.off('changed', this.review).off('destroyed', this.forget);
    return this.chrome.detach(this.root.cdpSession);
  }

  private failUndecidedUnder(sessionId: unknown): void {
    for (const { cdpSession, parent, paused } of this.attachments.values()) {
      if (cdpSession === sessionId) paused.failUndecided();
      else if (parent?.cdpSession === sessionId) this.failUndecidedUnder(cdpSession);
    }
  }

  private on(targetIds: string[]): Attachment<Tab>[] {
    return [...this.attachments.values()].filter(({ targetId }) => targetIds.includes(targetId));
  }

  private readonly review = (): void => {
    const { targets, withheld } = this;
    const known = new Set(
      [...this.attachments.values()].flatMap(({ announced, targetId, isCut }) =>
        isCut ? [] : [targetId, ...announced],
      ),
    );
    for (const info of targets.all()) {
      const { targetId } = info;
      if (withheld.has(targetId)) {
        if (!this.hides(info)) this.reveal(info);
      } else if (known.has(targetId) && this.withholds(info)) this.cut(targetId);
    }
  };

  private readonly forget = (targetId: string): void => void this.withheld.delete(targetId);

  /** Like `hides`, and remembers to reveal it. */
  withholds(info: TargetInfo): boolean {
    const isHidden = this.hides(info);
    if (isHidden && this.targets.get(info.targetId)) this.withheld.add(info.targetId);
    return isHidden;
  }

  private cut(targetId: string): void {
    for (const attachment of this.on([targetId])) {
      attachment.isCut = true;
      void this.chrome.detach(attachment.cdpSession);
    }
    for (const attachment of this.attachments.values()) {
      this.take(attachment, { method: 'Target.targetDestroyed', params: { targetId } });
    }
  }

  private reveal(targetInfo: TargetInfo): void {
    const { targetId } = targetInfo;
    this.withheld.delete(targetId);
    for (const attachment of this.attachments.values()) {
      if (matches(attachment.discovers, targetInfo)) {
        this.take(attachment, { method: 'Target.targetCreated', params: { targetInfo } });
      }
      // What is inside a page comes with the page.
      if (!matches(attachment.autoAttaches, targetInfo) || this.targets.parentOf(targetInfo))
        continue;
      const params = { targetId, flatten: true };
      void this.chrome.send(attachment.cdpSession, 'Target.attachToTarget', params);
    }
  }

  private add(
    fields: Omit<Attachment<Tab>, 'worlds' | 'answers' | 'paused' | 'announced'>,
  ): Attachment<Tab> {
    const { cdpSession, targetId, tab } = fields;
    const worlds = new Worlds(() => tab?.attachedTo(targetId));
    const attachment = {
      ...fields,
      worlds,
      answers: new HeldAnswers(),
      paused: new ClientInterceptions(this.chrome, cdpSession),
      announced: new Set<string>(),
    };
    this.attachments.set(cdpSession, attachment);
    this.chrome.listen(cdpSession, {
      onEvent: (event) => this.take(attachment, event),
      // In its turn, so that the parent's event still finds it.
      onDetach: () => void this.outgoing.run(() => this.attachments.delete(cdpSession)),
    });
    return attachment;
  }

  private take(attachment: Attachment<Tab>, event: ChromeEvent): void {
    const admitted = this.privacy.admits(attachment, event, () => this.take(attachment, event));
    if (!admitted) return;
    if (admitted !== true) void this.outgoing.run(() => admitted);
    const answered = attachment.answers.aheadOf(event);
    if (answered) void this.outgoing.run(() => answered);
    void this.outgoing.run(() => {
      if (event.method === 'Target.attachedToTarget')
        return this.onAttached(attachment, event.params);
      const pairing =
        event.method === 'Target.targetCreated' && this.targets.pair(event.params.targetInfo);
      return pairing
        ? pairing.then(() => this.pass(attachment, event))
        : this.pass(attachment, event);
    });
  }

  private async onAttached(parent: Attachment<Tab>, params: Protocol.Target.AttachedToTargetEvent) {
    const { chrome, targets } = this;
    const { sessionId, targetInfo } = params;
    const { targetId, type } = targetInfo;
    await targets.pair(targetInfo);
    if (parent.tab ? type === 'iframe' || type === 'worker' : targetInfo.subtype === 'prerender')
      targets.noteParent(targetId, parent.targetId);
    let tab = type === 'iframe' ? parent.tab : undefined;
    if (!this.hides(targetInfo)) tab ??= await this.viewer.cover(targetInfo);
    const isWithheld =
      this.withholds(targets.get(targetId) ?? targetInfo) || this.hides(targetInfo);
    if (isWithheld || this.viewer.isClosed) return void chrome.dismiss(sessionId);
    this.add({ cdpSession: sessionId, sessionId, parent, targetId, tab });
    this.write({ method: 'Target.attachedToTarget', params, sessionId: parent.sessionId });
  }

  private pass(attachment: Attachment, event: ChromeEvent): void {
    if (attachment.isCut || !isShown(event, attachment, this, this.chrome)) return;
    const { sessionId } = attachment;
    this.write({ method: event.method, params: withoutCookies(event), sessionId });
  }
}
