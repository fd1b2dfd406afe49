// The worker adds this script to new documents only while some tab is supervised by hand. A frame
// thus knows from its first instant, with no message, whether it has anything to ask.
import { FRAME_GLOBAL } from '../model/names';

const CHECK_IN = 'countersignCheckIn';

export interface Gate {
  isAlive(): boolean;
  renew(): void;
  wake(): void;
}

/** An element with the same id would show under this name too, but not as the window's own property. */
const own = (name: string) => Object.getOwnPropertyDescriptor(globalThis, name)?.value;

export const gateIn = (): Gate | undefined => own(FRAME_GLOBAL);

export const mustCheckIn = (): boolean => own(CHECK_IN) === true;

export function startCheckIn(): void {
  Reflect.defineProperty(globalThis, CHECK_IN, { value: true });
  gateIn()?.wake();
}
