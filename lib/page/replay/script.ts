import type { Replay } from '../caught-action';
import { seen } from '../own-events';
import { transferOf } from '../restore/field-memory';
import { IDLE_KEY, keyCommands } from './keyboard';

/** What a paste or a drop carries. The browser empties the original once its event is over. */
export interface Cargo {
  files: File[];
  data: [type: string, value: string][];
}

export const cargoOf = (transfer: DataTransfer | null): Cargo => ({
  files: [...(transfer?.files ?? [])],
  data: (transfer?.types ?? [])
    .filter((type) => type !== 'Files')
    .map((type) => [type, transfer?.getData(type) ?? '']),
});

export const plainTextOf = ({ data }: Cargo): string =>
  data.find(([type]) => type === 'text/plain')?.[1] ?? '';

export function transferFor({ files, data }: Cargo): DataTransfer {
  const transfer = transferOf(files);
  for (const [type, value] of data) transfer.setData(type, value);
  return transfer;
}

export const BUBBLING = { bubbles: true, cancelable: true, composed: true };

/** An event serves as the options for its own copy. */
export const copyOf = (event: Event): Event =>
  new (event.constructor as typeof Event)(event.type, event);

export const dispatch = (target: EventTarget, event: Event): boolean =>
  seen(() => EventTarget.prototype.dispatchEvent.call(target, event));

/**
 * Call when a script's action is swallowed. The result gives back the user activation that the script
 * had, which lapses during a slow approval: without it popups and file choosers stay shut.
 */
export function keepActivation(): (replay: Replay) => Promise<void> {
  const wasActive = navigator.userActivation.isActive;
  return async (replay) => {
    if (wasActive && !navigator.userActivation.isActive) {
      await replay.send(keyCommands(IDLE_KEY), () => undefined);
    }
  };
}
