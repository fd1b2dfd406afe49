import { setTimeout as delay } from 'node:timers/promises';
import { FRAME_GLOBAL } from '../../model/names';
import type { CdpSession, Chrome } from '../cdp/chrome';
import type { Context } from '../cdp/context';
import { during, onEnd } from '../cdp/waiting';

/**
 * Runs in the content script's world, and returns the handle that the relay calls from then on.
 * A PDF's viewer is beyond the content script of the page around it.
 */
const ENTER = `((driver, armed, tab) => {
  const control = globalThis.${FRAME_GLOBAL};
  if (!control) return undefined;
  if (document.contentType === 'application/pdf') return null;
  control.drive(driver, tab);
  if (armed) control.arm(armed);
  else control.disarm(false);
  return control;
})`;
const ENTER_TRIES = 10;

/** The tab and the sessions, by id, that a new document is told of. */
export interface FrameState {
  tab: string;
  driver: string | null;
  armedFor: string | null;
}

interface Control {
  lifetime: AbortSignal;
  /** The object id of its handle, once it is entered. */
  handle: Promise<string | undefined>;
}

/** The content script's `FrameControl` in each document of one target. */
export class FrameControls {
  private readonly controls = new Map<Context, Control>();

  constructor(
    private readonly chrome: Chrome,
    private readonly cdpSession: CdpSession,
    private readonly state: () => FrameState,
  ) {}

  /** The content script's worlds, less those that turned out to have no control. */
  get contexts(): Context[] {
    return [...this.controls.keys()];
  }

  add(context: Context, lifetime: AbortSignal): void {
    const handle = during(lifetime, this.enter(context, lifetime));
    this.controls.set(context, { lifetime, handle });
    onEnd(lifetime, () => this.controls.delete(context));
  }

  /** Resolves once each document has been entered, or has gone. */
  handles(): Promise<(string | undefined)[]> {
    return Promise.all([...this.controls.values()].map(({ handle }) => handle));
  }

  /** Calls a method of every control. A document that has gone gives undefined. */
  call(method: 'drive' | 'arm' | 'disarm' | 'readAgain', value: unknown): Promise<unknown[]> {
    return Promise.all(
      [...this.controls.values()].map(async ({ lifetime, handle }) => {
        const objectId = await handle;
        if (!objectId) return undefined;
        const calling = this.chrome.send(this.cdpSession, 'Runtime.callFunctionOn', {
          objectId,
          functionDeclaration: `function (value, tab) { return this.${method}(value, tab); }`,
          arguments: [{ value }, { value: this.state().tab }],
          returnByValue: true,
          silent: true,
        });
        return (await during(lifetime, calling))?.result?.result.value;
      }),
    );
  }

  /** A context can be reported an instant before the content script has run in it. */
  private async enter(context: Context, lifetime: AbortSignal): Promise<string | undefined> {
    for (let tries = 0; tries < ENTER_TRIES && !lifetime.aborted; tries++) {
      const { driver, armedFor, tab } = this.state();
      const { result } = await this.chrome.send(this.cdpSession, 'Runtime.evaluate', {
        expression: `${ENTER}(...${JSON.stringify([driver, armedFor, tab])})`,
        uniqueContextId: context.uniqueId,
        silent: true,
      });
      if (result?.exceptionDetails) break;
      if (result?.result.objectId) return result.result.objectId;
      if (result?.result.type !== 'undefined') break;
      await delay(tries * 10);
    }
    this.controls.delete(context);
    return undefined;
  }
}
