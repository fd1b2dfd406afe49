import type { Protocol } from 'devtools-protocol';
import type { CdpSession } from '../cdp/chrome';
import type { HeldAnswers } from '../scripts/held-answers';
import type { ClientInterceptions } from './client-interceptions';
import type { KnownWorlds, Worlds } from './worlds';

export interface ViewedTab {
  attachedTo(targetId: string): KnownWorlds | undefined;
}

/** One CDP session of a client. */
export interface Attachment<Tab = ViewedTab> {
  cdpSession: CdpSession;
  /** As the client writes it: its own CDP session on the browser has none. */
  sessionId?: string;
  parent?: Attachment<Tab>;
  targetId: string;
  tab?: Tab;
  worlds: Worlds;
  answers: HeldAnswers;
  paused: ClientInterceptions;
  /** Its target is no longer one that agents may use. */
  isCut?: boolean;
  /** The targets that this CDP session was told of by discovery. */
  announced: Set<string>;
  discovers?: Protocol.Target.TargetFilter;
  autoAttaches?: Protocol.Target.TargetFilter;
}
