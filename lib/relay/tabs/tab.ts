import { EventEmitter } from 'node:events';
import type { Protocol } from 'devtools-protocol';
import type { Place } from '../../model/action';
import type { Reading } from '../../model/carried';
import type { InputCommand } from '../../model/frame-messages';
import { parseUrl } from '../../model/plain-data';
import type { FrameEvent } from '../../model/relay-messages';
import { placeAt, toolAction } from '../actions/describe';
import type { ActingSession, ActionTab, TrackedAction } from '../actions/tracked-action';
import type { TrackedActions } from '../actions/tracked-actions';
import type { CdpSession, Chrome, ChromeEvent } from '../cdp/chrome';
import { onEnd, Recent, within } from '../cdp/waiting';
import type { TargetInfo, Targets } from '../hiding/targets';
import { isHiddenPlace } from '../hiding/urls';
import { type Arming, Armings } from './armings';
import { AttachedTarget } from './attached-target';
import type { Driver } from './driver';
import { EditingCommands } from './editing-commands';
import type { FrameControls } from './frame-controls';
import { dropHiddenHistory } from './tab-upkeep';
import { Turn } from './turn';

/** A frame in another process can hang while its page is fine. */
const FRAME_SILENCE_MS = 15_000;

interface TabEvents {
  /** A worker, or a frame in another process, has joined the tab. */
  attached: [AttachedTarget];
  read: [Reading];
  /** Every event of the relay's own CDP sessions on the tab, after the tab has handled it. */
  event: [ChromeEvent, AttachedTarget];
}

/** A page that agents drive, with all its frames. A worker that an agent attaches to counts as one. */
export class Tab extends EventEmitter<TabEvents> implements ActionTab {
  readonly id: string;
  readonly top: AttachedTarget;
  readonly attachedTargets = new Set<AttachedTarget>();
  /** A session stays until it ends, so that detaching sheds nothing. The last one drives. */
  readonly drivers = new Set<Driver>();
  readonly turn = new Turn();
  readonly editingCommands = new EditingCommands();
  readonly opener: string | undefined;
  /** Aborts when the tab closes, or the last agent leaves it. */
  readonly lifetime: AbortSignal;
  readonly ready: Promise<void>;
  isReady = false;
  lastActor: Driver | undefined;
  dialog: Protocol.Page.JavascriptDialogOpeningEvent | undefined;
  private isKeptDrawn = false;
  /** A frame can ask for its document before it has a context, and send a beacon as it goes. */
  private readonly framesSeen = new Recent<string, true>(1000);
  private readonly armings = new Armings({
    prepare: async () => {
      await this.ready;
      this.turn.passTo('agent');
    },
    call: (method, value) => this.call(method, value),
  });

  constructor(
    private readonly chrome: Chrome,
    private readonly targets: Pick<Targets, 'get' | 'hide'>,
    private readonly actions: TrackedActions,
    info: TargetInfo,
    cdpSession: CdpSession,
    drivers: Iterable<Driver>,
  ) {
    super();
    this.opener = info.openerId;
    this.id = info.targetId;
    for (const driver of drivers) this.drivers.add(driver);
    this.top = this.attach(info, cdpSession);
    this.lifetime = this.top.lifetime;
    onEnd(this.lifetime, () => this.withdrawOwn('tab-closed'));
    this.ready = this.setUp();
  }

  get driver(): Driver | undefined {
    return [...this.drivers].at(-1);
  }

  /** Who answers for its requests. A session comes to drive a tab by merely connecting, or by reading. */
  get actor(): Driver | undefined {
    return this.lastActor && this.drivers.has(this.lastActor) ? this.lastActor : this.driver;
  }

  get isStopped(): boolean {
    return this.dialog !== undefined;
  }

  get place(): Place {
    const info = this.targets.get(this.id);
    return placeAt(info?.url ?? '', info?.title);
  }

  /** No content script runs in its page, as in a blank one or a `data:` URL. */
  get isBlind(): boolean {
    return !this.top.controls.contexts.some(({ frameId }) => frameId === this.id);
  }

  driverWithId(id: string | undefined): Driver | undefined {
    return [...this.drivers].find((driver) => driver.id === id);
  }

  attachedTo(targetId: string): AttachedTarget | undefined {
    return [...this.attachedTargets].find((attached) => attached.targetId === targetId);
  }

  /** Whether it has a frame or a worker of this id, or has had. */
  holds(frameId: string): boolean {
    const hasIt = ({ targetId, contexts }: AttachedTarget) =>
      targetId === frameId || [...contexts.values()].some((each) => each.frameId === frameId);
    return (
      frameId === this.id || this.framesSeen.has(frameId) || [...this.attachedTargets].some(hasIt)
    );
  }

  originOf(frameId: string): string | undefined {
    const contexts = [...this.attachedTargets].flatMap((attached) => [
      ...attached.contexts.values(),
    ]);
    const context = contexts.find((each) => each.frameId === frameId && each.world === 'main');
    return context && (parseUrl(context.origin)?.origin ?? 'null');
  }

  openActions(): TrackedAction[] {
    return this.actions.all().filter((tracked) => tracked.tab === this);
  }

  /** Makes it the driver. Frames hear of it before anything that the session sends next. */
  driveBy(session: Driver): Promise<unknown> | undefined {
    if (this.driver === session) return undefined;
    this.drivers.delete(session);
    this.drivers.add(session);
    return this.tellDriver();
  }

  /** Until the last agent leaves, the page runs as if it were in front, whichever tab the person is in. */
  keepDrawn(): void {
    if (this.isKeptDrawn) return;
    this.isKeptDrawn = true;
    const { chrome } = this;
    void chrome.send(this.top.cdpSession, 'Emulation.setFocusEmulationEnabled', { enabled: true });
  }

  tellDriver(): Promise<unknown> {
    return within(FRAME_SILENCE_MS, this.call('drive', this.driver?.id ?? null));
  }

  readAgain(): Promise<unknown> {
    return this.call('readAgain', null);
  }

  /** Resolves once the page has seen the input and the scripts that were sent to it so far. */
  async caughtUp(): Promise<void> {
    await this.armings.over();
    await this.top.barrier();
  }

  arm(session: ActingSession): Promise<Arming> {
    return this.armings.arm(session);
  }

  async replay(tracked: TrackedAction, commands: InputCommand[]): Promise<boolean> {
    const session = tracked.session ?? this.driver;
    if (!session) return false;
    const arming = await this.arm(session);
    tracked.replaying = true;
    let ok = true;
    for (const command of commands) {
      const params = this.editingCommands.paramsOf(command);
      // An agent that was told "interrupted" meanwhile must be able to believe it.
      ok &&= !tracked.ended;
      ok &&= !(await this.chrome.forward(this.top.cdpSession, command.method, params)).error;
    }
    // Not awaited: if the replay began a navigation, Chrome answers only when the server has.
    void arming.disarm(false);
    return ok;
  }

  private onFrameEvent(event: FrameEvent, document: AbortSignal): void {
    const { actions } = this;
    if (event.type === 'person') return void this.turn.passTo('person');
    if (event.type === 'read') return void this.emit('read', event.reading);
    if (event.type === 'lost') {
      actions.interrupt(event.id);
      return;
    }
    const armed = this.armings.sender;
    const session = this.driverWithId(event.session) ?? this.driverWithId(armed?.id) ?? this.driver;
    const tracked = actions.held(event.id, session, this, document);
    if (session && session === armed) this.armings.noteHeld(tracked);
    session?.onHeld(tracked, this);
  }

  private onEvent(event: ChromeEvent, attached: AttachedTarget): void {
    const { method, params } = event;
    if (method === 'Target.attachedToTarget') {
      this.emit('attached', this.attach(params.targetInfo, params.sessionId));
    } else if (method === 'Page.frameAttached') {
      this.framesSeen.set(params.frameId, true);
    } else if (method === 'Runtime.executionContextCreated') {
      const frameId = attached.contexts.get(params.context.id)?.frameId;
      if (frameId) this.framesSeen.set(frameId, true);
    } else if (method === 'Page.frameStartedNavigating') {
      if (params.frameId === this.id && isHiddenPlace(params.url)) {
        this.targets.hide(this.id);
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
        if (tracked.action?.kind === 'dialog') void this.actions.withdraw(tracked, 'cancelled');
      }
    }
    this.emit('event', event, attached);
  }

  private async setUp(): Promise<void> {
    await Promise.all([this.top.ready, dropHiddenHistory(this.chrome, this)]);
    // A set is iterated to its end, so this also meets the frames that attach meanwhile.
    for (const attached of this.attachedTargets)
      if (attached.hasFrames) await within(FRAME_SILENCE_MS, attached.ready);
    this.isReady = true;
  }

  private attach(info: TargetInfo, cdpSession: CdpSession): AttachedTarget {
    const attached = new AttachedTarget(this.chrome, cdpSession, info, {
      frameState: () => ({
        tab: this.id,
        driver: this.driver?.id ?? null,
        armedFor: this.armings.armedFor?.id ?? null,
      }),
      onEvent: (event, from) => this.onEvent(event, from),
      onFrameEvent: (event, document) => this.onFrameEvent(event, document),
    });
    this.attachedTargets.add(attached);
    this.framesSeen.set(info.targetId, true);
    onEnd(attached.lifetime, () => this.attachedTargets.delete(attached));
    return attached;
  }

  private async call(...[method, value]: Parameters<FrameControls['call']>): Promise<unknown[]> {
    const answers = [...this.attachedTargets]
      .filter(({ hasFrames }) => hasFrames)
      .map(async (attached) => {
        const answer = attached.controls.call(method, value);
        return attached === this.top
          ? answer
          : ((await within(FRAME_SILENCE_MS, answer)) ?? ['silent']);
      });
    return (await Promise.all(answers)).flat();
  }

  private withdrawOwn(cause: 'tab-closed' | 'navigated'): void {
    for (const tracked of this.openActions()) {
      if (tracked.runner === 'relay') void this.actions.withdraw(tracked, cause);
    }
  }

  private onDialog(dialog: Protocol.Page.JavascriptDialogOpeningEvent): void {
    this.dialog = dialog;
    const replaying = this.openActions().filter((tracked) => tracked.replaying);
    for (const driver of this.drivers) {
      driver.onDialog(replaying.filter(({ session }) => session === driver).map(({ id }) => id));
    }
    this.actions.changes.notify();
  }

  /** Chrome itself stops a page from going there. The try is still recorded, if a script of an agent made it. */
  private recordReach(url: string): void {
    const session = [...this.drivers].findLast((driver) => driver.scripts.runIn(this));
    if (!session) return;
    const rejection = session.judge({
      action: toolAction('Page.navigate', { url }, this.place),
      floor: "its script opens the gate, one of the browser's own pages or a local file",
    });
    session.scripts.caused(this, () => rejection);
  }
}
