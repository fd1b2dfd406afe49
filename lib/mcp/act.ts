// A call that can act in the page, from its first part to the truth about it.
//
// 1. The relay does not pause the server, so the server's 5 s never run out: its input is swallowed
//    and held in the page, and it takes that for success.
// 2. We wait until each action has ended. An allowed one is replayed in the page, with no server involved.
// 3. If an action waited or was blocked, the server's result tells of a time before the outcome. We give
//    the outcome, and that result brought up to date.
import { Failure, messageOf } from '../host/failure';
import type { Kind } from '../model/action';
import { accountOf, BROWSER_GONE } from './account';
import { type CallActions, isBlocked, wasCutOff } from './call-actions';
import type { Link } from './keeper/link';
import {
  type Arguments,
  failed,
  joined,
  said,
  type ToolCall,
  type ToolResult,
  textOf,
} from './result';
import type { Act, CallPart, KnownServer, Send } from './servers/server';

/** For these the relay holds the server's own command, so the server's result is about the outcome. */
const PAUSES_SERVER: Kind[] = ['close-tab', 'dialog', 'request', 'navigate', 'credentials', 'tool'];

export interface Scene {
  link: Pick<Link, 'call' | 'lost'>;
  callActions: CallActions;
  send: Send;
  server?: KnownServer;
  /** The failure to tell of, if the server has stopped during this call. */
  stopOfServer(): Promise<Failure | undefined>;
  signal: AbortSignal;
}

interface Sent {
  part: CallPart;
  result: ToolResult;
  /** The server's error says no more than that the action is held. */
  excused?: boolean;
  /** The server gave no result at all. */
  thrown?: unknown;
}

const wentWrong = ({ result, excused }: Sent) => Boolean(result.isError && !excused);

async function sendPart(
  { link, callActions, send, server, signal }: Scene,
  part: CallPart,
): Promise<Sent> {
  try {
    let result = await send(part.call);
    await link.call('flush');
    while (callActions.open.size > 0 && !signal.aborted && server?.missed?.test(textOf(result))) {
      result = await send(part.call);
    }
    return { part, result, excused: server?.notYet?.test(textOf(result)) };
  } catch (thrown) {
    // With the server gone, nobody is left to hear the outcome.
    if (thrown instanceof Failure) await link.call('withdrawAll');
    return { part, result: failed(messageOf(thrown)), thrown };
  }
}

/** Sends parts up to the first that goes wrong, and waits for their actions to end. */
async function sendBatch(scene: Scene, parts: CallPart[]): Promise<Sent[]> {
  const { link, callActions, signal } = scene;
  const waitedBefore = callActions.waited.length;
  const sent: Sent[] = [];
  if (parts.length > 1) await link.call('batch', true);
  try {
    for (const part of parts) {
      if (signal.aborted || callActions.blocked || sent.some(wentWrong)) break;
      sent.push(await sendPart(scene, part));
    }
  } finally {
    if (signal.aborted) await link.call('withdrawAll');
    if (parts.length > 1) await link.call('batch', false);
  }
  await link.call('settled');

  const waited = callActions.waited.length > waitedBefore;
  if (!waited && !callActions.blocked) return sent.map((one) => ({ ...one, excused: false }));
  // A field can need an earlier one that was still held, as a city needs its country: try it again.
  const last = sent.at(-1);
  const tooEarly = sent.length > 1 && last && wentWrong(last) && !last.thrown;
  return tooEarly ? sent.slice(0, -1) : sent;
}

async function sendAll(scene: Scene, parts: CallPart[], together?: boolean): Promise<Sent[]> {
  const { link, callActions, signal } = scene;
  const sent: Sent[] = [];
  const stopped = () =>
    signal.aborted ||
    link.lost ||
    callActions.blocked ||
    callActions.open.size > 0 ||
    sent.some(wentWrong);
  while (sent.length < parts.length && !stopped()) {
    const next = parts.slice(sent.length, together ? undefined : sent.length + 1);
    sent.push(...(await sendBatch(scene, next)));
  }
  return sent;
}

/** A server that stops while its action waits has answered already. Only the withdrawal shows it. */
async function crashIn(
  { callActions, stopOfServer }: Scene,
  sent: Sent[],
): Promise<Failure | undefined> {
  for (const { thrown } of sent) if (thrown instanceof Failure) return thrown;
  return callActions.ended.some(wasCutOff) ? stopOfServer() : undefined;
}

function troubleIn(
  { link, callActions }: Scene,
  sent: Sent[],
  crash?: Failure,
): string | undefined {
  const closedIt = callActions.ended.some(
    (s) => s.record.action.kind === 'close-tab' && !isBlocked(s),
  );
  if (link.lost && !closedIt) return BROWSER_GONE;
  if (crash) return crash.message;
  const wrong = sent.find(wentWrong);
  if (!wrong) return undefined;
  // The server's own words for a blocked action would only blur the outcome.
  if (callActions.blocked) return undefined;
  const where = wrong.part.label ? ` at ${wrong.part.label}` : '';
  return `The call was not done in full. It failed${where}:\n${textOf(wrong.result)}`;
}

/** A page often opens a dialog just after an action, which is when we look. */
async function look(
  { link, send }: Scene,
  server: KnownServer,
  args: Arguments,
  early: ToolResult[],
) {
  const setLooking = (on: boolean) =>
    Promise.all([
      link.call('setLooking', on),
      server.hangsOnDialog && link.call('setFailingOnDialog', on),
    ]);
  await setLooking(true);
  try {
    return await server.look(send, args, early);
  } finally {
    await setLooking(false);
  }
}

async function pageAfter(
  scene: Scene,
  call: ToolCall,
  inPage: boolean,
  early: ToolResult[],
  restore?: () => Promise<ToolResult>,
): Promise<ToolResult[]> {
  const { link, callActions, server, signal } = scene;
  if (!server || link.lost || signal.aborted) return [];
  const args = call.arguments ?? {};
  const blocked = callActions.ended.filter(isBlocked).map(({ record }) => record);
  const asItWas =
    callActions.ended.length === blocked.length && callActions.ranIntoDialog.length === 0;
  const changed = blocked.some(
    ({ outcome, pageMayHold }) => pageMayHold || outcome === 'stale' || outcome === 'interrupted',
  );
  try {
    if (restore && blocked.some(({ action }) => action.kind !== 'request'))
      return [await restore()];
    return changed || (inPage && !asItWas) ? [await look(scene, server, args, early)] : [];
  } catch (error) {
    return [said(`The page could not be read afterwards: ${messageOf(error)}`)];
  }
}

/** An allowed action's request can begin to wait while we look, and the page then changes again. */
async function settledPage(
  { link, callActions }: Scene,
  read: () => Promise<ToolResult[]>,
): Promise<ToolResult[]> {
  const waitedBefore = callActions.waited.length;
  const page = await read();
  if (callActions.waited.length === waitedBefore) return page;
  await link.call('settled');
  return read();
}

export async function act(scene: Scene, call: ToolCall, plan: Act): Promise<ToolResult> {
  const { link, callActions } = scene;
  const parts = plan.parts ?? [{ call }];
  const restore = await plan.remember?.(scene.send);
  const sent = await sendAll(scene, parts, plan.together);
  const results = sent.map(({ result }) => result);

  const [first] = sent;
  const undisturbed = !link.lost && !callActions.blocked && callActions.waited.length === 0;
  if (undisturbed && first && sent.length === 1) {
    if (first.thrown) throw first.thrown;
    return first.result;
  }
  if (undisturbed && !sent.some(wentWrong)) return joined(...results);

  // The actions of a browser that has crashed end just before the keeper says so.
  await link.call('ping');
  const crash = await crashIn(scene, sent);
  const kinds = [...callActions.waited, ...callActions.ended.map(({ record }) => record.action)];
  const inPage = kinds.some(({ kind }) => !PAUSES_SERVER.includes(kind));
  const early = () => (callActions.blocked ? [] : results.filter(({ isError }) => !isError));
  const page = crash
    ? []
    : await settledPage(scene, () => pageAfter(scene, call, inPage, early(), restore));

  const trouble = troubleIn(scene, sent, crash);
  const untried = parts.slice(sent.length).flatMap(({ label }) => label ?? []);
  const standsAsItIs = !page.length && !callActions.blocked && !trouble;
  return joined(accountOf(callActions, untried, trouble), ...(standsAsItIs ? early() : page));
}
