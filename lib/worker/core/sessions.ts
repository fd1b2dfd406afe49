import type { ActionRecord } from '../../model/record';
import { RelaySession, Session } from '../../model/session';
import { z } from '../../model/zod';
import type { PermitCase } from '../../policy/permits/cover';
import { throttled, unawaited } from './background-work';
import type { Store } from './ports';
import { noRecentActions, RecentActions } from './session-memory';

export const SavedSession = z.object({
  who: Session,
  /** Present for a session of the relay. */
  relay: RelaySession.pick({ unattended: true, policy: true }).optional(),
  /** Its relay went silent. It counts as ended, unless that relay speaks for it again. */
  lapsed: z.boolean().optional(),
  openedAt: z.number().optional(),
  recent: RecentActions,
});
export type SavedSession = z.infer<typeof SavedSession>;

export interface LiveSession extends SavedSession {
  /** The batch that is being filled. */
  openBatch?: number;
  retrying?: boolean;
  lastAllowed?: PermitCase['previous'];
  /** The last few actions that the person allowed, latest first. */
  allowedLately?: Pick<ActionRecord, 'action' | 'effect'>[];
}

const SAVE_PERIOD_MS = 500;

/** The open sessions. They outlive the worker, and end with the browser. */
export class Sessions {
  private readonly byId: Map<string, LiveSession>;
  readonly saveSoon = throttled(() => unawaited(this.save()), SAVE_PERIOD_MS);

  constructor(
    private readonly store: Store,
    saved: SavedSession[],
  ) {
    this.byId = new Map(saved.map((session) => [session.who.id, session]));
  }

  get(id: string): LiveSession | undefined {
    return this.byId.get(id);
  }

  all(): LiveSession[] {
    return [...this.byId.values()];
  }

  /** Opens the session, or updates it. */
  open(who: Session, relay?: SavedSession['relay']): LiveSession {
    const session = this.byId.get(who.id) ?? {
      who,
      openedAt: Date.now(),
      recent: noRecentActions(),
    };
    this.byId.set(who.id, Object.assign(session, { who, relay, lapsed: false }));
    return session;
  }

  remove(id: string): void {
    this.byId.delete(id);
  }

  save(): Promise<void> {
    const saved = this.all().map(({ who, relay, lapsed, openedAt, recent }) => ({
      who,
      relay,
      lapsed,
      openedAt,
      recent,
    }));
    return this.store.remember('sessions', saved);
  }
}
