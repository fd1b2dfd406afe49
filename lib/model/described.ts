import type { Action } from './action';
import { inClear, withSecrets } from './secrets';
import type { FoundSecret } from './value';

export interface Described {
  action: Action;
  /** The same with nothing masked, if anything is. Only its card shows it, when the person asks. */
  clear?: Action;
  secrets?: FoundSecret[];
}

/** An action that no page can describe again, with all that the worker needs to know of its secrets. */
export function described(describe: () => Action): Described {
  const [action, secrets] = withSecrets(describe);
  const clear = inClear(describe);
  return JSON.stringify(clear) === JSON.stringify(action) ? { action } : { action, clear, secrets };
}
