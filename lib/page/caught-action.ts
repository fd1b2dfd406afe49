import type { Action } from '../model/action';
import type { InputCommand } from '../model/frame-messages';
import { LIMITS } from '../model/limits';

type WithoutPlace<A> = A extends unknown ? Omit<A, 'place'> : never;
export type Deed = WithoutPlace<Action>;

export interface Description {
  deed: Deed;
  /** The exact values behind the deed, unmasked. They never leave the frame. */
  values: unknown;
}

/** Says whether a trusted event belongs to a replay, and if so whether the page may see it. */
export type Admit = (event: Event) => 'pass' | 'swallow' | undefined;

export interface Replay {
  /** Sends trusted input. Until the next `send` or the end of the run, `admit` sees every trusted event first. */
  send(commands: InputCommand[], admit: Admit): Promise<void>;
  /** Whether the action is still the one that was allowed. */
  isUnchanged(): boolean;
  /** Aborts when the action ends, or its document or the worker goes. */
  signal: AbortSignal;
}

/** One thing that an agent did, swallowed. It is described anew whenever someone needs to know. */
export interface CaughtAction {
  element: Element;
  describe(): Description;
  /** Resolves to false if it could not run as described, and rejects if it was cut short. */
  run(replay: Replay): Promise<boolean>;
  /** Its replay touches nothing before it has asked `isUnchanged`, but for moving the pointer there. */
  checksAsItLands?: boolean;
  /** The one action that this and the next make together, if they do. */
  merge?(next: CaughtAction): CaughtAction | undefined;
  /** The actions that it amounts to, once nothing more is merged into it. */
  split?(): CaughtAction[];
  /** The action that it turns out to be, once those before it have run. */
  atTurn?(): CaughtAction;
  /** Looks at the page as the action will find it, where that is not as it is now. */
  inItsPage?<T>(look: () => T): T;
  /** Whether it is meant to follow that action, which reads the same, rather than to retry it. */
  isMeantAfter?(earlier: CaughtAction): boolean;
  /** Ends what its hovering began, once it is known that it will not run. */
  abandon?(): void;
}

export class PastLimit extends Error {
  constructor(
    readonly kind: 'submit' | 'type' | 'upload',
    message: string,
  ) {
    super(message);
  }
}

export function checkLimit(
  kind: PastLimit['kind'],
  count: number,
  limit: number,
  what: string,
): void {
  if (count > limit) throw new PastLimit(kind, `${count} ${what}, where the limit is ${limit}`);
}

export const checkLength = (kind: PastLimit['kind'], text: string): void =>
  checkLimit(kind, text.length, LIMITS.valueLength, 'characters in one value');
