// Why the browser may not act on an allowed action, though nothing about it has changed.
import type { RunResult } from '../../model/frame-messages';
import { callers } from '../catch/call-stack';
import type { CaughtAction } from '../caught-action';
import { formOf, isSubmitButton } from '../describe/form';
import { matches, rootOf } from '../dom';

/**
 * The control still gets input. A page may answer that, as by saying what is missing, so this stops
 * only an action that was shown without it.
 */
export const isLocked = (element: Element): boolean =>
  element.ariaDisabled === 'true' || (element as HTMLInputElement).readOnly === true;

/** Follows one replay, from before its first input. */
export class Obstacles {
  private readonly wasDisabled: boolean;
  /** A key goes to the focus, which can have a use for it whatever the state of the form's button. */
  private readonly isByKey: boolean;
  private key: Event | undefined;
  private isInvalid = false;
  private isSubmitted = false;

  constructor(
    private readonly caught: CaughtAction,
    private readonly wasLocked: boolean,
    signal: AbortSignal,
  ) {
    const { element } = caught;
    const form = formOf(element);
    this.isByKey = 'keys' in caught && isSubmitButton(element);
    this.wasDisabled = matches(element, ':disabled');
    if (!form) return;
    const on = (type: string, listener: (event: Event) => void) =>
      rootOf(form).addEventListener(
        type,
        (event) => event.isTrusted && formOf(event.target as Element) === form && listener(event),
        { capture: true, signal },
      );
    on('submit', () => {
      this.isSubmitted = true;
    });
    on('invalid', () => {
      // A page that checks the form itself may well send it all the same.
      this.isInvalid ||= !callers().length;
    });
    on('keydown', (event) => {
      this.key = event;
    });
    on('keypress', (event) => {
      this.key = event;
    });
  }

  /** Whether input would be wasted on the control as it is now. */
  get isDisabled(): boolean {
    const { element } = this.caught;
    return (
      !this.isByKey && (matches(element, ':disabled') || (!this.wasLocked && isLocked(element)))
    );
  }

  /** What came of input that reached the page. */
  get result(): RunResult {
    if (this.isSubmitted) return 'ran';
    if (this.isInvalid) return 'invalid';
    return this.isByKey && this.wasDisabled && !this.key?.defaultPrevented ? 'disabled' : 'ran';
  }
}
