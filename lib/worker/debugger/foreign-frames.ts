import { delay } from '../core/background-work';
import type { DebuggerSession } from './debugger-session';

const COMMIT_MS = 3_000;
const PROBE_MS = 50;

/**
 * Chrome detaches us when another extension's frame starts to load, and lets us attach again until it
 * has committed. From then on it takes no command, so a request that we paused would hang. This rejects
 * as soon as that happens. No event tells of a load that failed, so the tab is blocked meanwhile.
 */
export async function rejectIfForeignFrameLoads(session: DebuggerSession): Promise<void> {
  for (const end = Date.now() + COMMIT_MS; Date.now() < end; await delay(PROBE_MS))
    await session.send('Target.getTargetInfo');
}
