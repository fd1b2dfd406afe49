import { FRAME_BINDING } from '../../model/names';
import type { FrameEvent, SecretEvent } from '../../model/relay-messages';
import { mustCheckIn } from '../check-in';

/** The agent behind an event. It has a session only if it comes through the relay. */
export interface Author {
  session?: string;
  /** Which of the session's scripts it is, where the relay has named it. */
  script?: string;
  /** It is the agent's only by default, and may be another extension's. */
  isPresumed?: boolean;
}

const binding = (): ((payload: string) => void) | undefined =>
  Object.getOwnPropertyDescriptor(globalThis, FRAME_BINDING)?.value;

export const hasRelay = (): boolean => !!binding();

export const tellRelay = (event: FrameEvent | SecretEvent): void =>
  binding()?.(JSON.stringify(event));

/**
 * Who may be acting in this frame. Until the worker or the relay says, it assumes an agent if there
 * is any sign of one. A page that only came back from the back/forward cache has none.
 */
export class FrameStatus {
  supervised = !hasRelay() && (navigator.webdriver || mustCheckIn());
  /** The session that drives the tab through the relay. Empty until the relay names it. */
  driver: string | undefined = hasRelay() ? '' : undefined;
  /** The session whose trusted input is arriving now. */
  armed: string | undefined = this.driver;
  relayTab: string | undefined;

  private isKnown = false;

  /** Returns whether this is news. */
  learn(supervised: boolean): boolean {
    const isNews = !this.isKnown || supervised !== this.supervised;
    this.isKnown = true;
    this.supervised = supervised;
    return isNews;
  }

  get isGated(): boolean {
    return this.supervised || this.driver !== undefined || this.armed !== undefined;
  }

  /** The tab is known to be supervised and no relay has armed it, so the input is of an unpaused agent. */
  get isAlone(): boolean {
    return this.isKnown && this.supervised && this.armed === undefined;
  }

  get inputAuthor(): Author | undefined {
    if (this.armed !== undefined) return { session: this.armed };
    return this.supervised ? {} : undefined;
  }

  get scriptAuthor(): Author {
    return { session: this.armed ?? this.driver, isPresumed: !this.armed };
  }
}
