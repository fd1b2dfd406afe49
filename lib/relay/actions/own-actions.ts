// Commands that no page can see. The relay proposes each, and sends it if it is allowed.

import type { Protocol } from 'devtools-protocol';
import type { Place } from '../../model/action';
import { NOWHERE } from '../../model/action';
import { described } from '../../model/described';
import { z } from '../../model/zod';
import { type CdpSession, type Chrome, ROOT } from '../cdp/chrome';
import { type Answer, type Command, failure, type Reply, stringIn } from '../cdp/command';
import type { Attachment } from '../hiding/attachment';
import type { Targets } from '../hiding/targets';
import { credentialsAction, dialogAction, placeAt, toolAction } from './describe';
import type { ActionTab } from './tracked-action';
import type { RelayProposal } from './tracked-actions';

interface CommandTab extends ActionTab {
  readonly place: Place;
  readonly isReady: boolean;
  readonly turn: { passTo(whom: 'agent'): void };
  readonly dialog: Protocol.Page.JavascriptDialogOpeningEvent | undefined;
  readonly top: { cdpSession: CdpSession };
}

/** A client's command, with what it takes to propose it and to send it. */
export interface Call {
  chrome: Chrome;
  targets: Pick<Targets, 'all' | 'get' | 'pageOf'>;
  session: { judge(proposal: RelayProposal, tab?: ActionTab): Promise<string | undefined> };
  command: Command;
  attachment: Attachment;
  tab: CommandTab | undefined;
  forward(): Promise<Reply>;
}

/** By treatment. */
export const OWN_ACTIONS = { ask: askAsTool, close, dialog: answerDialog, cookies: useCookies };

const placeOf = ({ tab }: Call): Place => tab?.place ?? NOWHERE;

async function askAsTool(call: Call): Promise<Answer> {
  const { method, params } = call.command;
  // These can act on any site, so a rule for the tab's site must not cover them.
  const isOfThePage = /^(Autofill|Page|WebMCP|Emulation|Input|Runtime)\./.test(method);
  const place = isOfThePage ? placeOf(call) : NOWHERE;
  const proposal = described(() => toolAction(method, params, place));
  return (await call.session.judge({ ...proposal, exact: params }, call.tab)) ?? call.forward();
}

export async function deny(call: Call, floor: string): Promise<string> {
  const { method, params } = call.command;
  const action = toolAction(method, params, placeOf(call));
  const denial = call.session.judge({ action, floor }).then((told) => told ?? `Denied: ${floor}.`);
  return call.attachment.paused.judged(call.command, denial);
}

async function close(call: Call): Promise<Answer> {
  const { targets, session, command, tab, forward } = call;
  const { method, params } = command;
  let closes: 'tab' | 'context' | 'browser' = 'tab';
  let place = placeOf(call);
  if (method === 'Browser.close') {
    closes = 'browser';
    place = NOWHERE;
  } else if (method === 'Target.disposeBrowserContext') {
    closes = 'context';
    const pages = targets
      .all()
      .filter((info) => info.type === 'page' && info.browserContextId === params.browserContextId);
    if (!pages.length) return forward();
    const places = pages.map(({ url, title }) => placeAt(url, title));
    place = new Set(places.map(({ origin }) => origin)).size === 1 ? (places[0] ?? place) : NOWHERE;
  } else if (method === 'Target.closeTarget') {
    const info = targets.get(targets.pageOf(String(params.targetId)));
    if (!info) return failure('No target with given id found', -32602);
    place = placeAt(info.url, info.title);
  }
  const action = { kind: 'close-tab', place, closes } as const;
  const rejection = await session.judge(
    { action, exact: params },
    closes === 'tab' ? tab : undefined,
  );
  // If the page asks to stay, that dialog is the agent's.
  if (!rejection) tab?.turn.passTo('agent');
  return rejection ?? forward();
}

async function answerDialog(call: Call): Promise<Answer> {
  const { chrome, session, command, tab, forward } = call;
  if (command.params.accept !== true) return forward();
  // Chrome tells the client's CDP session first, and a quick client answers before ours has heard.
  if (!tab?.dialog) await chrome.send(ROOT, 'Browser.getVersion');
  const dialog = tab?.dialog;
  if (dialog?.type === 'alert') return forward();
  // One that opened before the relay attached is unknown to it, and stops the tab's set-up.
  if (!tab || (!dialog && tab.isReady)) return failure('No dialog is showing');
  const answer = stringIn(command.params, 'promptText') ?? '';
  const shown = dialog ?? { message: '', url: tab.place.url };
  const type = dialog?.type ?? 'confirm';
  const proposal = described(() => dialogAction(shown, type, answer, tab.place));
  const rejection = await session.judge({ ...proposal, exact: answer }, tab);
  if (tab.dialog !== dialog) return rejection ?? failure('No dialog is showing');
  if (!rejection) return forward();
  // Clients take the dialog for handled, and it would stop the page for good.
  await chrome.send(tab.top.cdpSession, 'Page.handleJavaScriptDialog', { accept: false });
  return rejection;
}

const Cookie = z.object({
  name: z.string().optional(),
  cookieName: z.string().optional(),
  domain: z.string().optional(),
  url: z.string().optional(),
});
const Cookies = z.object({ cookies: z.array(Cookie) });

async function useCookies(call: Call): Promise<Answer> {
  const { method, params } = call.command;
  let access: 'read' | 'write' | 'delete' = 'delete';
  if (method.includes('.get')) access = 'read';
  if (method.includes('.set')) access = 'write';
  // Reading changes nothing, so it comes first: the card names exactly what the agent would get.
  const read = access === 'read' ? await call.forward() : undefined;
  if (read?.error) return read;
  const cookies = Cookies.safeParse(read?.result ?? params).data?.cookies ?? [
    Cookie.safeParse(params).data ?? {},
  ];
  const action = credentialsAction(
    access,
    cookies.flatMap(({ domain, url }) => [domain ?? [], url ?? []].flat()),
    cookies.flatMap(({ name, cookieName }) => name ?? cookieName ?? []),
    placeOf(call),
  );
  return (await call.session.judge({ action, exact: params })) ?? read ?? call.forward();
}
