import type { CaughtAction } from '../caught-action';
import { describeSubmit } from '../describe/submit';
import { seen } from '../own-events';
import { keepActivation } from '../replay/script';

export { describeSubmit };

/** `requestSubmit()`, or `submit()`, which skips validation and the page's handlers. */
export function caughtSubmit(
  form: HTMLFormElement,
  method: 'requestSubmit' | 'submit',
  submitter?: HTMLElement,
): CaughtAction {
  const activate = keepActivation();
  return {
    element: submitter ?? form,
    describe: () => describeSubmit(form, submitter, 'script'),
    async run(replay) {
      await activate(replay);
      if (!replay.isUnchanged()) return false;
      seen(() => HTMLFormElement.prototype[method].call(form, submitter));
      return true;
    },
  };
}
