import { setTimeout as delay } from 'node:timers/promises';
import type { Protocol } from 'devtools-protocol';
import { EXTENSION_NAME, FRAME_BINDING, FRAME_GLOBAL } from '../../model/names';
import { FrameEvent } from '../../model/relay-messages';
import type { Chrome, ChromeEvent } from '../cdp/chrome';
import { parseJson } from '../cdp/command';
import { EXTENSION_ORIGIN, isOfAnExtension } from '../hiding/urls';
import { EvaluatedScripts } from '../scripts/evaluated-scripts';
import type { Tab } from './tab';

export interface Context {
  id: number;
  uniqueId: string;
  name: string;
  frameId?: string;
  /** `gate` is our content script's world, and `extension` is another's. */
  world: 'main' | 'gate' | 'extension' | 'other';
}

export function contextOf(description: Protocol.Runtime.ExecutionContextDescription): Context {
  const { id, uniqueId, name, origin, auxData } = description;
  let world: Context['world'] = auxData?.isDefault ? 'main' : 'other';
  // An agent can give a world any name, but not an extension's origin.
  if (isOfAnExtension(origin)) world = origin === EXTENSION_ORIGIN ? 'gate' : 'extension';
  return { id, uniqueId, name, frameId: auxData?.frameId, world };
}

/** The first argument of the console message by which a frame shows who builds a form's post. */
export const FORM_POST = 'countersign-form-post';

/**
 * Runs in the content script's world, and returns the handle that the relay calls from then on. Chrome
 * names no initiator for a form's post, but `formdata` fires inside `submit()`, and a console message
 * has the stack of every world. A PDF's viewer is beyond the content script of the page around it.
 */
const ENTER = `((driver, armed) => {
  const control = globalThis.${FRAME_GLOBAL};
  if (!control) return undefined;
  if (document.contentType === 'application/pdf') return null;
  const listening = new AbortController();
  const read = (form, name) => Reflect.get(HTMLFormElement.prototype, name, form);
  addEventListener('formdata', ({ target, isTrusted }) => {
    if (isTrusted && read(target, 'method') === 'post') console.debug('${FORM_POST}', read(target, 'action'));
  }, { capture: true, signal: listening.signal });
  control.drive(driver);
  if (armed) control.arm(armed);
  else control.disarm(false);
  return {
    drive: (session) => { control.drive(session); if (!session) listening.abort(); },
    arm: (session) => control.arm(session),
    disarm: (flush) => control.disarm(flush),
  };
})`;
const ENTER_TRIES = 10;

/** The relay's own session on one target of a driven tab: its page, a frame in another process, or a worker. */
export class AttachedTarget {
  readonly contexts = new Map<number, Context>();
  /** For each context of the content script, the object id of its handle once it is entered. */
  readonly handles = new Map<Context, Promise<string | undefined>>();
  readonly evaluated: EvaluatedScripts;
  /** Resolves once Chrome has answered the set-up, and the frames that exist know their driver. */
  readonly ready: Promise<void>;

  constructor(
    private readonly chrome: Chrome,
    readonly tab: Tab,
    readonly session: string,
    readonly targetId: string,
    hasFrames: boolean,
  ) {
    this.evaluated = new EvaluatedScripts(chrome, session);
    chrome.listen(session, {
      onEvent: (event) => this.onEvent(event),
      onDetach: () => {
        this.clear();
        tab.onDetach(this);
      },
    });
    this.ready = this.setUp(hasFrames);
  }

  /** Calls a method of every frame's control. A frame that has gone gives undefined. */
  call(method: 'drive' | 'arm' | 'disarm', value: unknown): Promise<unknown[]> {
    return Promise.all(
      [...this.handles.values()].map(async (handle) => {
        const objectId = await handle;
        if (!objectId) return undefined;
        const { result } = await this.chrome.send(this.session, 'Runtime.callFunctionOn', {
          objectId,
          functionDeclaration: `function (value) { return this.${method}(value); }`,
          arguments: [{ value }],
          returnByValue: true,
          silent: true,
        });
        return result?.result.value;
      }),
    );
  }

  /** Resolves after every event that the renderer has raised so far. */
  async barrier(): Promise<void> {
    await this.chrome.send(this.session, 'Runtime.evaluate', { expression: '0' });
  }

  private async setUp(hasFrames: boolean): Promise<void> {
    const { chrome, session } = this;
    const frameCommands = () => [
      chrome.send(session, 'Page.enable'),
      chrome.send(session, 'Runtime.addBinding', {
        name: FRAME_BINDING,
        executionContextName: EXTENSION_NAME,
      }),
      chrome.send(session, 'Target.setAutoAttach', {
        autoAttach: true,
        waitForDebuggerOnStart: true,
        flatten: true,
        filter: [{ type: 'iframe' }],
      }),
    ];
    await Promise.all([
      chrome.send(session, 'Runtime.enable'),
      // Only the initiators are wanted, so no body is kept.
      chrome.send(session, 'Network.enable', {
        maxTotalBufferSize: 1,
        maxResourceBufferSize: 1,
        maxPostDataSize: 1,
      }),
      ...(hasFrames ? frameCommands() : []),
      // The browser's interception reaches a document that already exists only once this has renewed its loaders.
      chrome
        .send(session, 'Fetch.enable', { patterns: [] })
        .then(() => chrome.send(session, 'Fetch.disable')),
      chrome.send(session, 'Runtime.runIfWaitingForDebugger'),
    ]);
    await Promise.all(this.handles.values());
  }

  /** A context can be reported an instant before the content script has run in it. */
  private async enter(context: Context): Promise<string | undefined> {
    for (let tries = 0; tries < ENTER_TRIES && this.contexts.get(context.id) === context; tries++) {
      const names = [this.tab.driver?.id ?? null, this.tab.armedFor?.id ?? null];
      const { result } = await this.chrome.send(this.session, 'Runtime.evaluate', {
        expression: `${ENTER}(...${JSON.stringify(names)})`,
        uniqueContextId: context.uniqueId,
        silent: true,
      });
      if (result?.exceptionDetails) break;
      if (result?.result.objectId) return result.result.objectId;
      if (result?.result.type !== 'undefined') break;
      await delay(tries * 10);
    }
    this.handles.delete(context);
    return undefined;
  }

  private remove(context: Context | undefined): void {
    if (!context) return;
    this.contexts.delete(context.id);
    if (this.handles.delete(context)) this.tab.onDocumentGone(context);
  }

  private clear(): void {
    for (const context of this.contexts.values()) this.remove(context);
    this.evaluated.forget();
  }

  private onEvent(event: ChromeEvent): void {
    const { method, params } = event;
    if (method === 'Runtime.executionContextCreated') {
      const context = contextOf(params.context);
      this.remove(this.contexts.get(context.id));
      this.contexts.set(context.id, context);
      if (context.world === 'gate') this.handles.set(context, this.enter(context));
    } else if (method === 'Runtime.executionContextDestroyed') {
      this.remove(this.contexts.get(params.executionContextId));
    } else if (method === 'Runtime.executionContextsCleared') {
      this.clear();
    } else if (method === 'Inspector.targetCrashed') {
      this.clear();
    } else if (method === 'Debugger.scriptParsed') {
      this.evaluated.onParsed(params);
    } else if (method === 'Runtime.bindingCalled') {
      const context = this.contexts.get(params.executionContextId);
      const said = parseJson(FrameEvent, params.payload);
      if (said && context?.world === 'gate') this.tab.onFrameEvent(said, context);
    } else {
      this.tab.onEvent(event, this);
    }
  }
}
