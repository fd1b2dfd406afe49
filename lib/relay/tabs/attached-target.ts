import { EXTENSION_NAME, FRAME_BINDING } from '../../model/names';
import { FrameEvent } from '../../model/relay-messages';
import type { CdpSession, Chrome, ChromeEvent } from '../cdp/chrome';
import { parseJson } from '../cdp/command';
import type { Context } from '../cdp/context';
import { newLifetime } from '../cdp/waiting';
import type { TargetInfo } from '../hiding/targets';
import { contextOf } from '../hiding/worlds';
import { FrameControls, type FrameState } from './frame-controls';

/** What a target needs of its tab. */
export interface TargetOwner {
  frameState(): FrameState;
  /** Every event of the target, once its contexts are up to date. */
  onEvent(event: ChromeEvent, attached: AttachedTarget): void;
  /** `document` aborts when the document that spoke has gone. */
  onFrameEvent(event: FrameEvent, document: AbortSignal): void;
}

/** The relay's own CDP session on one target of a driven tab: its page, a frame in another process, or a worker. */
export class AttachedTarget {
  readonly targetId: string;
  readonly contexts = new Map<number, Context>();
  readonly controls: FrameControls;
  readonly hasFrames: boolean;
  /** Aborts when the CDP session ends. */
  readonly lifetime: AbortSignal;
  /** Resolves once Chrome has answered the set-up, and the frames that exist know their driver. */
  readonly ready: Promise<void>;
  /** By the id of the content script's context. */
  private readonly documents = new Map<number, AbortController>();

  constructor(
    private readonly chrome: Chrome,
    readonly cdpSession: CdpSession,
    { targetId, type }: TargetInfo,
    private readonly owner: TargetOwner,
  ) {
    const lifetime = newLifetime();
    this.targetId = targetId;
    this.lifetime = lifetime.signal;
    this.controls = new FrameControls(chrome, cdpSession, () => owner.frameState());
    this.hasFrames = type === 'page' || type === 'iframe';
    chrome.listen(cdpSession, {
      onEvent: (event) => this.onEvent(event),
      onDetach: () => {
        this.clear();
        lifetime.abort();
      },
    });
    this.ready = this.setUp();
  }

  async gateObjectId(): Promise<string | undefined> {
    return (await this.controls.handles()).find(Boolean);
  }

  /** Resolves after every event that the renderer has raised so far. */
  async barrier(): Promise<void> {
    await this.chrome.send(this.cdpSession, 'Runtime.evaluate', { expression: '0' });
  }

  private async setUp(): Promise<void> {
    const { chrome, cdpSession } = this;
    const frameCommands = () => [
      chrome.send(cdpSession, 'Page.enable'),
      chrome.send(cdpSession, 'Runtime.addBinding', {
        name: FRAME_BINDING,
        executionContextName: EXTENSION_NAME,
      }),
    ];
    await Promise.all([
      chrome.send(cdpSession, 'Runtime.enable'),
      ...(this.hasFrames ? frameCommands() : []),
      chrome.send(cdpSession, 'Target.setAutoAttach', {
        autoAttach: true,
        waitForDebuggerOnStart: true,
        flatten: true,
        filter: [{ type: 'iframe' }, { type: 'worker' }],
      }),
      // The browser's interception reaches a document that already exists only once this has renewed its loaders.
      chrome
        .send(cdpSession, 'Fetch.enable', { patterns: [] })
        .then(() => chrome.send(cdpSession, 'Fetch.disable')),
      // After whoever hears of this target has sent their own set-up.
      Promise.resolve().then(() => chrome.send(cdpSession, 'Runtime.runIfWaitingForDebugger')),
    ]);
    await this.controls.handles();
  }

  private add(context: Context): void {
    this.remove(context.id);
    this.contexts.set(context.id, context);
    if (context.world !== 'gate') return;
    const document = newLifetime();
    this.documents.set(context.id, document);
    this.controls.add(context, document.signal);
  }

  private remove(contextId: number): void {
    this.contexts.delete(contextId);
    this.documents.get(contextId)?.abort();
    this.documents.delete(contextId);
  }

  private clear(): void {
    for (const contextId of this.contexts.keys()) this.remove(contextId);
  }

  private onEvent(event: ChromeEvent): void {
    const { method, params } = event;
    if (method === 'Runtime.executionContextCreated') {
      this.add(contextOf(params.context));
    } else if (method === 'Runtime.executionContextDestroyed') {
      this.remove(params.executionContextId);
    } else if (
      method === 'Runtime.executionContextsCleared' ||
      method === 'Inspector.targetCrashed'
    ) {
      this.clear();
    } else if (method === 'Inspector.targetReloadedAfterCrash') {
      // A service worker that starts again waits for each CDP session that it has.
      queueMicrotask(
        () => void this.chrome.send(this.cdpSession, 'Runtime.runIfWaitingForDebugger'),
      );
    } else if (method === 'Runtime.bindingCalled') {
      const document = this.documents.get(params.executionContextId);
      const said = parseJson(FrameEvent, params.payload);
      if (said && document) this.owner.onFrameEvent(said, document.signal);
    }
    this.owner.onEvent(event, this);
  }
}
