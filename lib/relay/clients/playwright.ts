import { z } from '../../model/zod';
import type { Command } from '../cdp/command';
import { Recent } from '../cdp/waiting';
import type { Adapter } from './adapter';
import { MAY_SEND, sourceOf, textArgumentsOf } from './script-source';

const Handle = z.object({ result: z.object({ objectId: z.string() }) });

/** A locator's action takes a handle on its element first, and releases it when it ends or times out. */
const TAKES_ELEMENT = /^\(?\(\w+\) => \w+\.element\)?$/;
const INSTALLS_HELPERS = /const module = \{\};/;
/** How Playwright MCP's `browser_evaluate` begins. */
const EVALUATES_ARGUMENT =
  /^(\(?async \((?:element, )?expr\) => \{\s*const value = )eval\(`\(\$\{expr\}\)`\)/;
const Arguments = z.array(z.object({ objectId: z.string().optional() })).catch([]);

/**
 * A locator swallows a protocol error and starts again by looking for its element. An exception in that
 * lookup does reach the caller, so the rejection is repeated there, however late the lookup comes: a page
 * that has moved on may have no such element, and the locator would wait for it until its time is up.
 */
export function playwright(): Adapter {
  /** By tab. */
  const elements = new Recent<string, string>(100);
  const swallowed = new Recent<string, { rejection: string; isRetrying: boolean }>(100);
  /** Handles on its injected scripts, which no caller can get. */
  const helpers = new Recent<string | undefined, true>(1000);
  const releasesElement = ({ method, params }: Command, tab: string) =>
    method === 'Runtime.releaseObject' && params.objectId === elements.get(tab);

  return {
    failsOn: 'release',
    needsTabToGo: true,
    givesUp: releasesElement,
    // The library keeps its tabs drawn by itself. Playwright MCP, given an endpoint, does not.
    needsFrames: (source) => source.includes('.checkElementStates('),
    // `title()` gives an empty string for any error.
    readsSilently: (source) => /^\(?\(\) => document\.title\)?$/.test(source),
    callersCode(command, isInHelperWorld) {
      const source = sourceOf(command);
      if (command.method !== 'Runtime.callFunctionOn')
        return INSTALLS_HELPERS.test(source) ? '' : source;
      // A caller's code runs in the main world.
      if (isInHelperWorld) return MAY_SEND.test(source) ? source : '';
      const texts = textArgumentsOf(command);
      const passed = Arguments.parse(command.params.arguments).slice(1);
      if (!passed.some(({ objectId }) => helpers.has(objectId)))
        return source.replace(EVALUATES_ARGUMENT, (_, head) => `${head}(${texts.at(-1)}\n)`);
      // A helper gets its own task, and the caller's code, as named arguments.
      const named = (name: string) => texts.filter((_, at) => texts[at - 1] === name);
      if (named('functionText').some((task) => task.includes('.dispatchEvent('))) return source;
      return source.includes('.expect(') ? '' : named('expression').join('\n');
    },
    awaitsCallersCode: (source) => /^\(?\((\w+)\) => \1\.result\)?$/.test(source),
    beginsCall: (source, isInHelperWorld) =>
      isInHelperWorld ? source.includes('querySelectorAll(') : !/\.(stop|abort)\(\)/.test(source),
    // It evaluates only to install its own scripts, and keeps the first answer.
    hidesError: ({ method }) => method === 'Runtime.evaluate',
    before(command, tab) {
      const last = swallowed.get(tab);
      if (releasesElement(command, tab)) {
        elements.delete(tab);
        if (last) last.isRetrying = true;
      }
      if (!last || command.method !== 'Runtime.callFunctionOn') return undefined;
      if (!sourceOf(command).includes('querySelectorAll(')) return undefined;
      swallowed.delete(tab);
      // A caller that keeps the handle used no locator, and has had the error.
      return last.isRetrying ? last.rejection : undefined;
    },
    unheard: (tab, rejection) => void swallowed.set(tab, { rejection, isRetrying: true }),
    after(command, tab, { result }) {
      const objectId = Handle.safeParse(result).data?.result.objectId;
      if (!objectId) return;
      const source = sourceOf(command);
      if (command.method === 'Runtime.callFunctionOn') {
        if (TAKES_ELEMENT.test(source)) elements.set(tab, objectId);
      } else if (INSTALLS_HELPERS.test(source)) helpers.set(objectId, true);
    },
    rejected({ method }, tab, rejection) {
      // Any other error reaches its caller, such as that of a dialog which the locator's click opened.
      if (!/^(Input|DOM)\./.test(method) || !elements.has(tab)) return;
      swallowed.set(tab, { rejection, isRetrying: false });
    },
  };
}
