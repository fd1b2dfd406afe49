import type { Command, Reply } from '../cdp/command';

/** What differs between clients. One is made for each connection. `tab` is a target id. */
export interface Adapter {
  /** Which half of a click may fail by itself without leaving the button stuck in the client. */
  failsOn: 'press' | 'release';
  /** It types key by key by inserting each character, where others do so only for those that no key has. */
  typesByText?: boolean;
  /** Whether it would overlook an exception of this script, and so needs a protocol error. */
  overlooksException?(command: Command): boolean;
  /** The client hangs unless a tab that it closes goes away. */
  needsTabToGo?: boolean;
  /** Whether this command, sent while an action waits, shows that the client has given up on it. */
  givesUp?(command: Command, tab: string): boolean;
  /** Whether the client would swallow an error on this command, or keep it for good. */
  hidesError?(command: Command): boolean;
  /** Whether this script, run in its helpers' world, is a caller's read that shows no error. */
  readsSilently?(source: string): boolean;
  /** Whether this script waits for animation frames, which a tab behind another does not get. */
  needsFrames?(source: string): boolean;
  /** Whether this script was a whole fill, so that no keys will follow its emptying of a field. */
  endsFill?(source: string, reply: Reply): boolean;
  /** The code that a script runs for the client's caller. Empty for one of the client's own helpers. */
  callersCode?(command: Command, isInHelperWorld: boolean): string;
  /** Whether an error on this script would reach the caller. Without it, any would. */
  beginsCall?(source: string, isInHelperWorld: boolean): boolean;
  /** This helper script waits for code of the caller's that an earlier one began, as in `waitForFunction`. */
  awaitsCallersCode?(source: string): boolean;
  /** Sees each command before it is sent. Gives a rejection if this command should carry one. */
  before?(command: Command, tab: string): string | undefined;
  /** The rejection that `before` gave comes too late for its command. */
  unheard?(tab: string, rejection: string): void;
  after?(command: Command, tab: string, reply: Reply): void;
  rejected?(command: Command, tab: string, rejection: string): void;
}
