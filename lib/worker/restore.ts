import { Rule } from '../model/policy';
import { z } from '../model/zod';
import { Unsent } from '../policy/requests/unsent';
import { recall } from '../store/memory';
import { loadPermits, loadSaved } from '../store/saved';
import { recordPending } from '../store/writes';
import { SavedSession } from './core/sessions';
import { SavedHolds } from './debugger/request-holds';
import { SavedSharings } from './relay/agent-groups';
import { SavedTakenTabs } from './relay/taken-tabs';
import { keptSupervision } from './tabs/lasting-supervision';
import { SavedSupervision } from './tabs/supervision';

const Remembered = z.object({
  sessions: z.array(SavedSession).default([]),
  sessionRules: z.array(Rule).default([]),
  supervision: SavedSupervision.prefault({}),
  holds: SavedHolds.default([]),
  relayed: z.boolean().default(false),
  taken: SavedTakenTabs.default([]),
  sharings: SavedSharings.default([]),
  unsent: z.array(Unsent).default([]),
});

/** All that an earlier worker left behind. */
export async function restore() {
  const [saved, permits, remembered, interrupted] = await Promise.all([
    loadSaved(),
    loadPermits(),
    recall(),
    // With a full disk these stay pending, for a later worker to record.
    recordPending(Date.now()).catch(() => []),
  ]);
  const kept = remembered.supervision ? undefined : await keptSupervision();
  return { ...saved, permits, ...Remembered.parse(remembered), kept, interrupted };
}
