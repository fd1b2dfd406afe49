import type { Protocol } from 'devtools-protocol';
import { onEnd } from '../cdp/waiting';
import type { Adapter } from './adapter';
import { sourceOf } from './script-source';

/** Puppeteer installs its helpers and takes a handle on `document` once, and keeps even a failure. */
const IS_KEPT =
  /const module = \{\};|^\(\) ?=> ?\{\s*return document;?\s*\}|sourceURL=pptr:internal/;
/** Before each attempt, a locator compares its element's box in two animation frames. */
const LOCATOR_CHECK = /requestAnimationFrame[\s\S]*rect1[\s\S]*rect2/;
/** A locator's fill empties the field, and returns the text that is still to be typed. */
const FILL = /\.startsWith\(currentValue\)/;
const RETRY_MS = 2000;

/** A locator swallows every error and tries again until its time is up. Nothing can stop it. */
export function puppeteer(setRetrying: (on: boolean) => void, connection: AbortSignal): Adapter {
  let rejectedAt = 0;
  let quiet: NodeJS.Timeout | undefined;
  onEnd(connection, () => {
    clearTimeout(quiet);
    if (quiet) setRetrying(false);
  });
  return {
    // It rolls back its record of the buttons when a command fails.
    failsOn: 'press',
    hidesError: (command) => IS_KEPT.test(sourceOf(command)),
    evaluatesOnlyItsOwn: (source) => source.includes('const module = {};'),
    endsFill: (source, { result }) =>
      FILL.test(source) && (result as Protocol.Runtime.EvaluateResponse)?.result?.value === '',
    before(command) {
      if (Date.now() - rejectedAt > RETRY_MS || !LOCATOR_CHECK.test(sourceOf(command))) return;
      if (!quiet) setRetrying(true);
      clearTimeout(quiet);
      quiet = setTimeout(() => {
        quiet = undefined;
        setRetrying(false);
      }, RETRY_MS);
      return undefined;
    },
    rejected() {
      rejectedAt = Date.now();
    },
  };
}
