import type { Protocol } from 'devtools-protocol';
import { onEnd } from '../cdp/waiting';
import type { Adapter } from './adapter';
import { MAY_SEND, sourceOf, textArgumentsOf } from './script-source';

/** Puppeteer installs its helpers and takes a handle on `document` once, and keeps even a failure. */
const IS_KEPT =
  /const module = \{\};|^\(\) ?=> ?\{\s*return document;?\s*\}|sourceURL=pptr:internal/;
/** Before each attempt, a locator compares its element's box in two animation frames. */
const LOCATOR_CHECK = /requestAnimationFrame[\s\S]*rect1[\s\S]*rect2/;
/** A click first waits to hear that its element is in view. */
const VIEW_CHECK = /new IntersectionObserver\(/;
/** A locator's fill empties the field, and returns the text that is still to be typed. */
const FILL = /\.startsWith\(currentValue\)/;
/** Its queries run in the main world when they start from a caller's handle. */
const OWN_CALL =
  /sourceURL=pptr:\w+;(async%20)?(\w*QueryHandler\.|fastTranspose|transposeIter|Binding\.)\S*\s*$/;
const OWN_CODE = /^\(?function addPageBinding\(|^async \(PuppeteerUtil, query, selector,/;
/** `waitForFunction` passes the caller's function as text. */
const MAKES_POLLER = /^\(\{ \w+Poller, createFunction \}/;
const MAKES_FRAME_POLLER = /^\(\{ RAFPoller, createFunction \}/;
const USES_POLLER =
  /^(async )?\(?poller\)? => \{\s*(void|return|await) poller\.\w+\(\);\s*\}\s*\/\/.*\s*$/;
/** Chrome DevTools MCP evaluates the model's function, and then calls it. */
const CALLS_LAST_SCRIPT =
  /^(async \(fn, \.\.\.args\) => \{[\s\w{]*JSON\.stringify\(await )fn(?=\(\.\.\.args\))/;
const RETRY_MS = 2000;

/** A locator swallows every error and tries again until its time is up. Nothing can stop it. */
export function puppeteer(setRetrying: (on: boolean) => void, connection: AbortSignal): Adapter {
  let rejectedAt = 0;
  let lastEvaluated = 'unknown';
  let quiet: NodeJS.Timeout | undefined;
  onEnd(connection, () => {
    clearTimeout(quiet);
    if (quiet) setRetrying(false);
  });
  return {
    // It rolls back its record of the buttons when a command fails.
    failsOn: 'press',
    hidesError: (command) => IS_KEPT.test(sourceOf(command)),
    needsFrames: (source) =>
      [VIEW_CHECK, LOCATOR_CHECK, MAKES_FRAME_POLLER].some((each) => each.test(source)),
    endsFill: (source, { result }) =>
      FILL.test(source) && (result as Protocol.Runtime.EvaluateResponse)?.result?.value === '',
    callersCode(command, isInHelperWorld) {
      const source = sourceOf(command);
      const isCall = command.method === 'Runtime.callFunctionOn';
      if (!isCall && source.startsWith('(() => {') && source.includes('const module = {};'))
        return '';
      if (!isCall) lastEvaluated = source;
      if (USES_POLLER.test(source)) return '';
      const code = MAKES_POLLER.test(source) ? (textArgumentsOf(command)[0] ?? source) : source;
      const isOwn = isInHelperWorld || OWN_CODE.test(code) || (isCall && OWN_CALL.test(code));
      if (isOwn && !MAY_SEND.test(code)) return '';
      return code.replace(CALLS_LAST_SCRIPT, (_, head) => `${head}(${lastEvaluated}\n)`);
    },
    awaitsCallersCode: (source) => USES_POLLER.test(source),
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
