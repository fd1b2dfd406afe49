// Input that no content script would see: the relay proposes it, with what little it can tell.

import { stat } from 'node:fs/promises';
import path from 'node:path';
import type { Action, Place, Target } from '../../model/action';
import { LIMITS } from '../../model/limits';
import { stringsIn } from '../../model/plain-data';
import { shownLabel, shownValue } from '../../model/secrets';
import type { FileFacts } from '../../model/value';
import { z } from '../../model/zod';
import { placeAt, toolAction } from '../actions/describe';
import type { RelayProposal } from '../actions/tracked-actions';
import type { Chrome } from '../cdp/chrome';
import { type Command, numberIn, stringIn } from '../cdp/command';
import type { Context } from '../cdp/context';
import type { AttachedTarget } from '../tabs/attached-target';
import type { Tab } from '../tabs/tab';
import type { Input } from './roles';

interface FrameWorld {
  attached: AttachedTarget;
  context: Context;
}

const Point = z.object({ x: z.number(), y: z.number() });
type Point = z.infer<typeof Point>;

const Seen = z.object({
  url: z.string(),
  focused: z.boolean(),
  tag: z.string(),
  name: z.string(),
  secret: z.boolean(),
});
type Seen = z.infer<typeof Seen>;

const LOOK = `((point) => {
  const at = point ? document.elementFromPoint(point.x, point.y) : document.activeElement;
  const name = at?.ariaLabel || at?.labels?.[0]?.innerText || (at === document.body ? '' : at?.innerText);
  return { url: document.URL, focused: document.hasFocus(), tag: at?.localName ?? '', name: name ?? '', secret: at?.type === 'password' };
})`;

const MODIFIER_BITS = { Control: 2, Alt: 1, Shift: 8, Meta: 4 };

function blindFrames(tab: Tab): FrameWorld[] {
  return [...tab.attachedTargets].flatMap((attached) => {
    const entered = new Set(attached.controls.contexts.map(({ frameId }) => frameId));
    return [...attached.contexts.values()]
      .filter(({ frameId }) => frameId && !entered.has(frameId))
      .filter(({ world }) => world === 'main' || world === 'extension')
      .map((context) => ({ attached, context }));
  });
}

async function look(chrome: Chrome, { attached, context }: FrameWorld, point?: Point) {
  const { result } = await chrome.send(attached.cdpSession, 'Runtime.evaluate', {
    expression: `${LOOK}(${JSON.stringify(point)})`,
    uniqueContextId: context.uniqueId,
    returnByValue: true,
    silent: true,
  });
  return Seen.safeParse(result?.result.value).data;
}

/** A frame in another process counts as a whole: one blind frame in it makes it blind. */
async function blindFrameAt(chrome: Chrome, tab: Tab, frames: FrameWorld[], { x, y }: Point) {
  const { cdpSession } = tab.top;
  const view = (await chrome.send(cdpSession, 'Page.getLayoutMetrics')).result?.cssLayoutViewport;
  const { result: hit } = await chrome.send(cdpSession, 'DOM.getNodeForLocation', {
    x: Math.round(x + (view?.pageX ?? 0)),
    y: Math.round(y + (view?.pageY ?? 0)),
  });
  if (!hit) return undefined;
  const { backendNodeId } = hit;
  const { result } = await chrome.send(cdpSession, 'DOM.describeNode', { backendNodeId });
  const ids = [hit.frameId, result?.node.frameId];
  return frames.find(
    ({ attached, context }) =>
      ids.includes(context.frameId) || (attached !== tab.top && ids.includes(attached.targetId)),
  );
}

function actionFor({ method, params }: Command, place: Place, seen?: Seen): Action {
  const target: Target = { role: 'generic', name: shownLabel(seen?.name ?? ''), tag: seen?.tag };
  const modifiers = Object.entries(MODIFIER_BITS)
    .filter(([, bit]) => (numberIn(params, 'modifiers') ?? 0) & bit)
    .map(([name]) => name);
  const text = stringIn(params, 'text');
  if (text && text !== '\r') {
    const value = shownValue(text, !seen || seen.secret ? 'password' : undefined);
    return { kind: 'type', place, target, text: value };
  }
  if (method === 'Input.dispatchKeyEvent') {
    const key = shownLabel(stringIn(params, 'key') ?? 'Unidentified');
    return { kind: 'key', place, target, keys: [[...modifiers, key].join('+')] };
  }
  if (params.type === 'touchStart') return { kind: 'click', place, target, gesture: 'tap' };
  if (params.type !== 'mousePressed') return toolAction(method, params, place);
  const { button } = params;
  const gesture = button === 'right' || button === 'middle' ? button : 'single';
  return { kind: 'click', place, target, gesture, modifiers };
}

/** A file input that is not in a document raises no event that a content script could catch. */
async function isSeenByFrame(chrome: Chrome, tab: Tab, { command, via }: Input): Promise<boolean> {
  const { nodeId, backendNodeId, objectId } = command.params;
  const node = await chrome.forward(via.cdpSession, 'DOM.describeNode', {
    nodeId,
    backendNodeId,
    objectId,
  });
  const found = z.object({ node: z.object({ backendNodeId: z.number() }) }).safeParse(node.result);
  const attached = tab.attachedTo(via.targetId);
  if (!found.data || !attached) return false;
  for (const context of attached.controls.contexts) {
    const { result } = await chrome.send(attached.cdpSession, 'DOM.resolveNode', {
      backendNodeId: found.data.node.backendNodeId,
      executionContextId: context.id,
    });
    const objectId = result?.object.objectId;
    if (!objectId) continue;
    const answer = await chrome.send(attached.cdpSession, 'Runtime.callFunctionOn', {
      objectId,
      // Chrome lists a folder's files later, when the frame is no longer armed.
      functionDeclaration:
        'function () { return this.isConnected && this.ownerDocument === document && !this.webkitdirectory; }',
    });
    void chrome.send(attached.cdpSession, 'Runtime.releaseObject', { objectId });
    if (answer.result?.result.value === true) return true;
  }
  return false;
}

async function uploadProposal(tab: Tab, paths: string[]): Promise<RelayProposal> {
  const facts = async (file: string): Promise<FileFacts> => ({
    name: shownLabel(path.resolve(file)),
    type: '',
    size: (await stat(file).catch(() => undefined))?.size ?? 0,
  });
  const files = await Promise.all(paths.slice(0, LIMITS.files).map(facts));
  const target: Target = { role: 'button', name: '', tag: 'input', purpose: 'file' };
  return {
    action: { kind: 'upload', place: tab.place, target, files },
    blindSpot: 'frame-not-entered',
    pastLimit: paths.length > LIMITS.files ? `it has more than ${LIMITS.files} files` : undefined,
  };
}

export async function blindProposal(
  chrome: Chrome,
  tab: Tab,
  input: Input,
): Promise<RelayProposal | undefined> {
  const { command } = input;
  const { method, params } = command;
  if (method === 'DOM.setFileInputFiles') {
    if (await isSeenByFrame(chrome, tab, input)) return undefined;
    return uploadProposal(tab, stringsIn(params.files));
  }
  if (/^Input\.synthesize(Scroll|Pinch)/.test(method)) return undefined;
  const blind = (place: Place, seen?: Seen): RelayProposal => ({
    action: actionFor(command, place, seen),
    exact: params,
    blindSpot: 'frame-not-entered',
  });
  const point = Point.safeParse(Array.isArray(params.touchPoints) ? params.touchPoints[0] : params);
  await tab.top.controls.handles();
  const frames = blindFrames(tab);
  if (tab.isBlind) {
    const top = frames.find(({ context }) => context.frameId === tab.id);
    return blind(tab.place, top && (await look(chrome, top, point.data)));
  }
  if (!frames.length) return undefined;
  const inFrame = (seen?: Seen) =>
    blind({ ...placeAt(seen?.url ?? ''), topOrigin: tab.place.origin }, seen);
  if (point.data) {
    const frame = await blindFrameAt(chrome, tab, frames, point.data);
    const seen = frame && (await look(chrome, frame));
    return frame && inFrame(seen && { ...seen, name: '', tag: 'iframe' });
  }
  const seen = await Promise.all(frames.map((frame) => look(chrome, frame)));
  const focused = seen.find((frame) => frame?.focused);
  return focused && inFrame(focused);
}
