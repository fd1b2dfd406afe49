import type { Action } from '../../model/action';
import type { Classification } from '../../model/effect';
import type { Because } from '../../model/policy';
import type { ActionRecord } from '../../model/record';
import type { Session } from '../../model/session';
import type { FoundSecret } from '../../model/value';
import type { Change } from '../../policy/requests/describe';
import type { ActionCause } from '../../policy/requests/tab-history';
import { siteOf } from '../../policy/site';
import type { Frame, TabKey } from './ports';
import type { LiveSession } from './sessions';

/** What a frame may revise. */
export interface Revisable {
  action: Action;
  sameAs: string;
  version: number;
  pastLimit?: string;
  secrets?: FoundSecret[];
}

/** What is particular to a request that the browser has paused. */
export interface PausedRequest {
  tab: TabKey;
  /** Requests of one group that ask take turns, and those of one batch share a card. */
  group: string;
  batch: string;
  classification: Classification;
  /** Lets it leave. Resolves to false if the page has given it up. */
  send(): Promise<boolean>;
  /** The page could keep it in an outbox. */
  mayBeKept: boolean;
  /** The site would have made it without the agent, who is neither told nor halted for it. */
  isUnprompted: boolean;
  /** The page made an equal one at the same moment on purpose, so this is no retry. */
  isDistinct: boolean;
  /** The document is the person's again, so they are there to answer, whatever the agent's rules say. */
  isPersons: boolean;
}

export interface Proposal extends Revisable {
  id: string;
  session: LiveSession;
  /** Absent for an action that no page can see, which the relay runs. */
  frame?: Frame;
  /** The relay's id of the frame's tab. */
  relayTab?: string;
  request?: PausedRequest;
  floor?: string;
  blindSpot?: ActionRecord['blindSpot'];
  exposed?: boolean;
  /** With nothing masked, for its card. A frame is asked instead. */
  inClear?(): Action | undefined;
  /** The action as a card showed it, when the person allowed that card. */
  granted?: Action;
  /** The step before it, if the person allowed that one. */
  follows?: ActionCause;
  /** What the agent had typed in its tab, also in earlier documents. */
  changes?: Change[];
}

/**
 * queued → turn → asking → recording → running → ending. An action may skip any of them, and only
 * `recording` leads to `running`.
 */
export type Phase = 'queued' | 'turn' | 'asking' | 'recording' | 'running' | 'ending';

export type Ending = Pick<
  ActionRecord,
  | 'outcome'
  | 'cause'
  | 'reason'
  | 'answer'
  | 'always'
  | 'permitted'
  | 'remedy'
  | 'halt'
  | 'pageMayHold'
> & { because?: Because };

export interface PendingAction extends Proposal {
  phase: Phase;
  classification: Classification;
  because: Because;
  proposedAt: number;
  revision: number;
  /** Actions with the same queue take turns. */
  queue?: string;
  /** It repeats an action outside any frame that was waiting, and shares its fate. */
  joined?: boolean;
  /** Actions of one queue and one batch share a card. */
  batch?: number | string;
  /** The agent has been told to wait, and a pending record is on disk. */
  announced?: boolean;
  askedAt?: number;
  alreadyRanAt?: number;
  abandoned?: boolean;
  /** One of a storm of retries, which the first of them stands for in the history. */
  unrecorded?: boolean;
  /** An ending that came while the allow was being recorded. */
  overruled?: Ending;
  /** The allow, once it is stored. */
  record?: ActionRecord;
  /** Its frame has started the replay. */
  begun?: boolean;
  timer?: ReturnType<typeof setTimeout>;
}

export const UNJUDGED: Because = { step: 'unjudged', text: 'it ended before it was judged' };

/** The tab, as whoever holds its requests names it. */
export const tabOf = ({ request, relayTab, frame }: Partial<Proposal>): TabKey | undefined =>
  request?.tab ?? relayTab ?? frame?.tab;

export const isUndecided = ({ phase }: PendingAction): boolean =>
  phase === 'queued' || phase === 'turn' || phase === 'asking';

/** The same target and values in the same place. A page may retitle itself meanwhile. */
export function sameAction(a: Action, b: Action): boolean {
  return actionText(a) === actionText(b);
}

export function actionText(action: Action): string {
  return JSON.stringify({ ...action, place: { ...action.place, title: undefined } });
}

export function recordOf(
  pending: Pick<
    PendingAction,
    'id' | 'proposedAt' | 'action' | 'classification' | 'because' | 'blindSpot'
  >,
  session: Session,
  ending: Ending,
): ActionRecord {
  const { id, proposedAt, action, classification, because, blindSpot } = pending;
  return {
    ...classification,
    id,
    proposedAt,
    at: Date.now(),
    session,
    action,
    site: siteOf(action.place),
    ...(blindSpot && { blindSpot }),
    ...ending,
    because: ending.because ?? because,
  };
}
