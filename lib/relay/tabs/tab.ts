import type { Protocol } from 'devtools-protocol';
import type { Place } from '../../model/action';
import type { InputCommand } from '../../model/frame-messages';
import { parseUrl } from '../../model/plain-data';
import type { FrameEvent } from '../../model/relay-messages';
import { placeAt, toolAction } from '../actions/describe';
import type { TrackedAction } from '../actions/tracked-actions';
import type { Browser } from '../browser';
import { type ChromeEvent, ROOT } from '../cdp/chrome';
import { deferred, Turns, within } from '../cdp/waiting';
import type { TargetInfo } from '../hiding/targets';
import { isHiddenPlace, isOffLimits } from '../hiding/urls';
import type { AgentSession } from '../server/session';
import { AttachedTarget, type Context } from './attached-target';

/** A frame in another process can hang while its page is fine. */
const FRAME_SILENCE_MS = 15_000;

/** The tab's frames take trusted input for one session's, until `disarm`. */
export interface Arming {
  /** False if a frame did not answer, and might take the input for the person's. */
  complete: boolean;
  /** Gives the actions that were held meanwhile, and whether a run of typing is still open. */
  disarm(flush: boolean): Promise<{ held: TrackedAction[]; typing: boolean }>;
}

/** A page that agents drive, with all its frames. A worker that an agent attaches to counts as one. */
export class Tab {
  readonly id: string;
  readonly top: AttachedTarget;
  readonly attachedTargets = new Set<AttachedTarget>();
  /** A session stays until it ends, so that detaching sheds nothing. The last one drives. */
  readonly drivers = new Set<AgentSession>();
  readonly ready: Promise<void>;
  isReady = false;
  isGone = false;
  armedFor: AgentSession | undefined;
  dialog: Protocol.Page.JavascriptDialogOpeningEvent | undefined;
  private isKeptDrawn = false;
  private disarmingFor: AgentSession | undefined;
  private heldWhileArmed: TrackedAction[] = [];
  private readonly documents = new WeakMap<TrackedAction, Context>();
  /** Agents' input and replays take turns, so that a frame always knows whose event it sees. */
  private readonly armings = new Turns();

  constructor(
    private readonly browser: Browser,
    info: TargetInfo,
    session: string,
    drivers: Iterable<AgentSession>,
    readonly opener?: string,
  ) {
    this.id = info.targetId;
    for (const driver of drivers) this.drivers.add(driver);
    this.top = this.attach(info, session);
    this.ready = this.setUp();
  }

  get driver(): AgentSession | undefined {
    return [...this.drivers].at(-1);
  }

  get place(): Place {
    const info = this.browser.targets.get(this.id);
    return placeAt(info?.url ?? '', info?.title);
  }

  /** No content script runs in its page, as in a blank one or a `data:` URL. */
  get isBlind(): boolean {
    return ![...this.top.handles.keys()].some(({ frameId }) => frameId === this.id);
  }

  attachedTo(targetId: string): AttachedTarget | undefined {
    return [...this.attachedTargets].find((attached) => attached.targetId === targetId);
  }

  openActions(): TrackedAction[] {
    return this.browser.actions.all().filter((tracked) => tracked.tab === this);
  }

  /** Makes it the driver. Frames hear of it before anything that the session sends next. */
  driveBy(session: AgentSession): Promise<unknown> | undefined {
    if (this.driver === session) return undefined;
    this.drivers.delete(session);
    this.drivers.add(session);
    return this.tellDriver();
  }

  /** Until the last agent leaves, the page runs as if it were in front, whichever tab the person is in. */
  keepDrawn(): void {
    if (this.isKeptDrawn) return;
    this.isKeptDrawn = true;
    const { chrome } = this.browser;
    void chrome.send(this.top.session, 'Emulation.setFocusEmulationEnabled', { enabled: true });
  }

  tellDriver(): Promise<unknown> {
    return within(FRAME_SILENCE_MS, this.call('drive', this.driver?.id ?? null));
  }

  /** Resolves once the page has seen the input and the scripts that were sent to it so far. */
  async caughtUp(): Promise<void> {
    await this.armings.take(() => {});
    await this.top.barrier();
  }

  arm(session: AgentSession): Promise<Arming> {
    const armed = deferred<Arming>();
    void this.armings.take(async () => {
      await this.ready;
      const over = deferred<void>();
      this.armedFor = session;
      this.heldWhileArmed = [];
      const answers = await this.call('arm', session.id);
      armed.resolve({
        complete: !answers.includes('silent'),
        disarm: async (flush) => {
          const disarming = this.call('disarm', flush);
          // A frame that appears from here on must start disarmed.
          this.armedFor = undefined;
          this.disarmingFor = session;
          const typing = (await disarming).includes(true);
          this.disarmingFor = undefined;
          over.resolve();
          return { held: this.heldWhileArmed, typing };
        },
      });
      await over.promise;
    });
    return armed.promise;
  }

  async replay(tracked: TrackedAction, commands: InputCommand[]): Promise<boolean> {
    const session = tracked.session ?? this.driver;
    if (!session) return false;
    const arming = await this.arm(session);
    tracked.replaying = true;
    let ok = true;
    for (const { method, params } of commands) {
      // An agent that was told "interrupted" meanwhile must be able to believe it.
      ok &&= !tracked.ended;
      ok &&= !(await this.browser.chrome.forward(this.top.session, method, params)).error;
    }
    // Not awaited: if the replay began a navigation, Chrome answers only when the server has.
    void arming.disarm(false);
    return ok;
  }

  onFrameEvent(event: FrameEvent, context: Context): void {
    const { actions } = this.browser;
    if (event.type === 'lost') {
      actions.interrupt(event.id);
      return;
    }
    const armed = this.armedFor ?? this.disarmingFor;
    const session = actions.sessions.get(event.session) ?? armed ?? this.driver;
    const tracked = actions.held(event.id, session, this);
    this.documents.set(tracked, context);
    if (session && session === armed) this.heldWhileArmed.push(tracked);
    if (!session?.inputQueues.get(this)?.takes(tracked)) {
      session?.scripts.caused(this, () => actions.rejectionOf([tracked]));
    }
  }

  onDocumentGone(context: Context): void {
    const actions = this.openActions().filter((tracked) => this.documents.get(tracked) === context);
    if (actions.length) void this.browser.actions.expectEnd(actions);
  }

  onDetach(attached: AttachedTarget): void {
    this.attachedTargets.delete(attached);
    if (attached.targetId !== this.id) return;
    this.isGone = true;
    this.withdrawOwn('tab-closed');
    for (const driver of this.drivers) driver.inputQueues.delete(this);
    this.browser.tabs.forget(this);
  }

  onEvent(event: ChromeEvent, attached: AttachedTarget): void {
    const { method, params } = event;
    if (method === 'Target.attachedToTarget') {
      this.attach(params.targetInfo, params.sessionId);
    } else if (method === 'Page.frameStartedNavigating') {
      if (params.frameId === this.id && isHiddenPlace(params.url)) {
        this.browser.targets.hide(this.id);
      }
    } else if (method === 'Page.frameRequestedNavigation' || method === 'Page.windowOpen') {
      if (isHiddenPlace(params.url)) this.recordReach(params.url);
    } else if (method === 'Page.frameNavigated') {
      if (params.frame.id === this.id) this.withdrawOwn('navigated');
    } else if (method === 'Page.javascriptDialogOpening') {
      this.onDialog(params);
    } else if (method === 'Page.javascriptDialogClosed') {
      this.dialog = undefined;
      for (const tracked of this.openActions()) {
        if (tracked.action?.kind === 'dialog')
          void this.browser.actions.withdraw(tracked, 'cancelled');
      }
    } else {
      this.browser.requests.onEvent(event, attached);
    }
  }

  /** `history.back()` can lead to one of the browser's own pages, where no check comes first. */
  async dropHiddenHistory(): Promise<void> {
    const { chrome } = this.browser;
    const { result } = await chrome.send(this.top.session, 'Page.getNavigationHistory');
    const isDanger = (url: string) => isOffLimits(url) && !/^chrome:\/\/new-?tab/.test(url);
    if (result?.entries.some(({ url }) => isDanger(url))) {
      await chrome.send(this.top.session, 'Page.resetNavigationHistory');
    }
  }

  /** A post that was not sent leaves the tab that it opened empty, and Playwright cannot connect past one. */
  async closeIfNeverLoaded(): Promise<void> {
    const { chrome } = this.browser;
    const { result } = await chrome.send(this.top.session, 'Page.getFrameTree');
    if (!result || parseUrl(result.frameTree.frame.url)) return;
    await chrome.send(ROOT, 'Target.closeTarget', { targetId: this.id });
  }

  private async setUp(): Promise<void> {
    await Promise.all([this.top.ready, this.dropHiddenHistory()]);
    // A set is iterated to its end, so this also meets the frames that attach meanwhile.
    for (const attached of this.attachedTargets) await within(FRAME_SILENCE_MS, attached.ready);
    this.isReady = true;
  }

  private attach({ targetId, type }: TargetInfo, session: string): AttachedTarget {
    const hasFrames = type === 'page' || type === 'iframe';
    const attached = new AttachedTarget(this.browser.chrome, this, session, targetId, hasFrames);
    this.attachedTargets.add(attached);
    return attached;
  }

  private async call(...[method, value]: Parameters<AttachedTarget['call']>): Promise<unknown[]> {
    const answers = [...this.attachedTargets].map(async (attached) => {
      const answer = attached.call(method, value);
      return attached === this.top
        ? answer
        : ((await within(FRAME_SILENCE_MS, answer)) ?? ['silent']);
    });
    return (await Promise.all(answers)).flat();
  }

  private withdrawOwn(cause: 'tab-closed' | 'navigated'): void {
    for (const tracked of this.openActions()) {
      if (tracked.runner === 'relay') void this.browser.actions.withdraw(tracked, cause);
    }
  }

  private onDialog(dialog: Protocol.Page.JavascriptDialogOpeningEvent): void {
    this.dialog = dialog;
    const replaying = this.openActions().filter((tracked) => tracked.replaying);
    for (const agentEndpoint of new Set([...this.drivers].map((driver) => driver.agentEndpoint))) {
      const ran = replaying
        .filter((tracked) => tracked.session?.agentEndpoint === agentEndpoint)
        .map((tracked) => tracked.id);
      agentEndpoint.emit('dialog', { ran });
    }
    this.browser.actions.changes.notify();
  }

  /** Chrome itself stops a page from going there. The try is still recorded, if a script of an agent made it. */
  private recordReach(url: string): void {
    const session = [...this.drivers].findLast((driver) => driver.scripts.runIn(this));
    if (!session) return;
    const tracked = session.propose({
      action: toolAction('Page.navigate', { url }, this.place),
      floor: "its script opens the gate, one of the browser's own pages or a local file",
    });
    session.scripts.caused(this, () => this.browser.actions.rejectionOf([tracked]));
  }
}
