import { z } from '../../model/zod';
import type { Command } from '../cdp/command';
import { Recent } from '../cdp/waiting';
import type { Adapter } from './adapter';
import { sourceOf } from './script-source';

const Handle = z.object({ result: z.object({ objectId: z.string() }) });

/** A locator's action takes a handle on its element first, and releases it when it ends or times out. */
const TAKES_ELEMENT = /^\(?\(\w+\) => \w+\.element\)?$/;
/** The installing of its helpers, and a locator's call of one. */
const OWN_CODE = /const module = \{\};|\binjected\d*\.eval\(/;
/** The retry comes well within this, unless the locator's time has just run out. */
const RETRY_MS = 3000;

/**
 * A locator swallows a protocol error and starts again by looking for its element. An exception in that
 * lookup does reach the caller, so the rejection is repeated there.
 */
export function playwright(): Adapter {
  /** By tab. */
  const elements = new Recent<string, string>(100);
  const swallowed = new Recent<string, { rejection: string; at: number }>(100);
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
    // A caller's code runs in the main world. In its own, a screenshot waits with `waitForFunction`.
    evaluatesOnlyItsOwn: (source, isInHelperWorld) => isInHelperWorld || OWN_CODE.test(source),
    // It evaluates only to install its own scripts, and keeps the first answer.
    hidesError: ({ method }) => method === 'Runtime.evaluate',
    before(command, tab) {
      if (releasesElement(command, tab)) elements.delete(tab);
      const last = swallowed.get(tab);
      if (!last || command.method !== 'Runtime.callFunctionOn') return undefined;
      if (!sourceOf(command).includes('querySelectorAll(')) return undefined;
      swallowed.delete(tab);
      return Date.now() - last.at < RETRY_MS ? last.rejection : undefined;
    },
    after(command, tab, { result }) {
      if (command.method !== 'Runtime.callFunctionOn') return;
      if (!TAKES_ELEMENT.test(sourceOf(command))) return;
      const objectId = Handle.safeParse(result).data?.result.objectId;
      if (objectId) elements.set(tab, objectId);
    },
    rejected({ method }, tab, rejection) {
      // Any other error reaches its caller, such as that of a dialog which the locator's click opened.
      if (!/^(Input|DOM)\./.test(method) || !elements.has(tab)) return;
      swallowed.set(tab, { rejection, at: Date.now() });
    },
  };
}
