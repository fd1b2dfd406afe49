import { WORKER_BINDING } from '../../model/names';
import type { WorkerEvent } from '../../model/relay-messages';

/** Returns whether a relay is there to hear it. */
export function tellRelay(event: WorkerEvent): boolean {
  const binding: unknown = Reflect.get(globalThis, WORKER_BINDING);
  if (typeof binding !== 'function') return false;
  binding(JSON.stringify(event));
  return true;
}
