import type { Place } from '../../model/action';
import type { TabEvent } from '../../model/request';
import { shownUrl } from '../../model/secrets';
import { originOf } from '../senders';
import type { DebuggerSession } from './debugger-session';
import type { DebuggerAttachment } from './debuggers';
import { HeldTarget, type HeldTargetInfo, type TargetHolder } from './held-target';
import { followNavigations } from './navigations';
import type { Candidate } from './paused-requests';
import { watchInput } from './person-input';

export interface HeldTabPorts {
  /** `serviceWorker` is the target of one that sends the request, perhaps for another tab. */
  judge(
    candidate: Candidate & { place: Place; serviceWorker?: string },
    signal: AbortSignal,
  ): Promise<boolean>;
  note(event: TabEvent): void;
  inputSeen(): void;
  hostsChanged(): void;
}

const hostsOf = (urls: string[]) => [
  ...new Set(urls.flatMap((url) => (/^https?:/.test(url) && URL.parse(url)?.hostname) || [])),
];

/** Holds all that one tab sends, for as long as one attachment lasts. */
export class HeldTab implements TargetHolder {
  /** Rejects if the tab is not held. */
  readonly ready: Promise<void>;
  readonly targetId: string;
  private readonly session: DebuggerSession;
  private readonly lifetime = new AbortController();
  private readonly targets = new Set<HeldTarget>();
  private readonly frames = new Map<string, string>();
  /** Outlasts the attachment, for the rule that takes its place. */
  private readonly serviceWorkers = new Map<string, string>();
  private watchesInput = false;

  constructor(
    { targetId, session }: DebuggerAttachment,
    private readonly ports: HeldTabPorts,
  ) {
    this.targetId = targetId;
    this.session = session;
    this.ready = this.start();
  }

  hosts(): string[] {
    return hostsOf([...this.frames.values()]);
  }

  serviceWorkerHosts(): string[] {
    return hostsOf([...this.serviceWorkers.values()]);
  }

  hasTarget(targetId: string): boolean {
    return [...this.targets].some(({ info }) => info.targetId === targetId);
  }

  /** From now on, tells of each press, key, paste and drop in the tab. */
  watchInput(): void {
    if (this.watchesInput) return;
    this.watchesInput = true;
    for (const target of this.targets) this.watchInputOf(target);
  }

  /** Resolves once the gate has been told of every script that has run in the tab. */
  async caughtUp(): Promise<void> {
    await Promise.all([...this.targets].map(({ scripts }) => scripts.caughtUp()));
  }

  /** Resolves once the debugger may be detached. */
  async end(): Promise<void> {
    this.lifetime.abort();
    await Promise.all([...this.targets].map((target) => target.left()));
  }

  judge(candidate: Candidate, signal: AbortSignal, { info }: HeldTarget): Promise<boolean> {
    const top = this.frames.get(this.targetId) ?? '';
    const url = this.frames.get(candidate.frameId ?? '') || info.url || top;
    const [origin, topOrigin] = [originOf(url) || 'null', originOf(top)];
    const place = {
      url: shownUrl(url),
      origin,
      ...(topOrigin && topOrigin !== origin && { topOrigin }),
    };
    const serviceWorker = info.type === 'service_worker' ? info.targetId : undefined;
    candidate.request.inFrame = candidate.frameId !== this.targetId;
    return this.ports.judge({ ...candidate, place, serviceWorker }, signal);
  }

  note(event: TabEvent): void {
    this.ports.note(event);
  }

  attached(session: DebuggerSession, info: HeldTargetInfo, isPaused: boolean): void {
    const target = this.cover(session, info);
    if (info.type === 'service_worker') this.serviceWorkers.set(info.targetId, info.url);
    // Commands keep their order, so the hold is in place before the target's first script.
    if (isPaused) target.resume();
  }

  frameIsAt(frameId: string, url: string | undefined): void {
    const before = this.hosts().join();
    if (url === undefined) this.frames.delete(frameId);
    else this.frames.set(frameId, url);
    if (this.hosts().join() !== before) this.ports.hostsChanged();
  }

  private cover(session: DebuggerSession, info: HeldTargetInfo): HeldTarget {
    const target = new HeldTarget(session, info, this, this.lifetime.signal);
    // It fails for a target that has gone.
    target.ready.catch(() => {});
    this.targets.add(target);
    if (this.watchesInput) this.watchInputOf(target);
    session.signal.addEventListener('abort', () => this.targets.delete(target));
    return target;
  }

  private watchInputOf({ session, hasDocuments }: HeldTarget): void {
    if (hasDocuments) void watchInput(session, this.ports.inputSeen);
  }

  private async start(): Promise<void> {
    const { session, targetId, ports } = this;
    const page = this.cover(session, { targetId, type: 'page', url: '' });
    await Promise.all([page.ready, followNavigations(session, targetId, ports.note)]);
    for (const { ready, info } of this.targets)
      if (info.type === 'iframe') await ready.catch(() => {});
    if (this.serviceWorkers.size > 0) await this.bypassServiceWorkers();
  }

  /** What such a document's service worker leaves to the network would not be paused. */
  private async bypassServiceWorkers(): Promise<void> {
    const documents = [...this.targets].filter(({ hasDocuments }) => hasDocuments);
    await Promise.all(
      documents.map(({ session, info }) => {
        session.on('Page.frameNavigated', ({ frame }) => {
          if (frame.id === info.targetId)
            void session.attempt('Network.setBypassServiceWorker', { bypass: false });
        });
        void session.attempt('Network.enable', { maxTotalBufferSize: 0, maxPostDataSize: 0 });
        return session.attempt('Network.setBypassServiceWorker', { bypass: true });
      }),
    );
  }
}
