// The words for what became of a call's actions.
import type { Action } from '../model/action';
import { sentenceFor } from '../policy/sentence';
import type { Ended } from '../relay/api';
import { type CallActions, isBlocked, type LateActions, wasCutOff } from './call-actions';
import { failed, said, type ToolResult } from './result';

export const BROWSER_GONE =
  'The browser closed or crashed during this call, and nothing that still waited was done. The next call opens it again: open the page anew, and check it before you repeat anything.';

const listed = (title: string, items: string[]): string[] =>
  items.length > 0 ? [title, ...items.map((item) => `- ${item}`)] : [];

const withOutcome = ({ record }: Ended) =>
  `${sentenceFor(record.action)} (${record.outcome}${record.pageMayHold ? '; the page may still show the change' : ''})`;

/** The model knows what it asked for, so a long account of it is cut. */
const DONE_LENGTH = 300;

function allowedLine(done: string[]): string {
  const all = [...done.join('; ')];
  const shown = all.length > DONE_LENGTH ? [...all.slice(0, DONE_LENGTH), '…'] : all;
  return `Allowed by the user. Do not repeat it.${all.length ? ` Done: ${shown.join('')}` : ''}`;
}

/** `trouble` is what went wrong beside the actions, and comes first unless an action says more. */
export function accountOf(
  callActions: CallActions,
  untried: string[] = [],
  trouble?: string,
): ToolResult {
  const blocked = callActions.ended.filter(isBlocked);
  const first = blocked.find(({ record }) => record.cause !== 'earlier-step') ?? blocked[0];
  const cause = trouble && first && wasCutOff(first) ? undefined : first;
  const ran = callActions.ended
    .filter((ended) => !isBlocked(ended))
    .map(({ record }) => record.action);
  const done = [...ran, ...callActions.ranIntoDialog].map(sentenceFor);
  const open = [...callActions.open.values()].map(sentenceFor);
  const wrong = [cause?.message, trouble].filter((text) => text !== undefined);
  const text = [
    ...(wrong.length > 0 ? [...wrong, ...listed('Done:', done)] : [allowedLine(done)]),
    ...listed('Not done:', [...blocked.map(withOutcome), ...(wrong.length > 0 ? open : [])]),
    ...listed('Held until the dialog is answered:', wrong.length > 0 ? [] : open),
    ...listed('Not tried:', untried),
  ].join('\n');
  return wrong.length > 0 ? failed(text) : said(text);
}

const lateEnding = (ended: Ended) =>
  `This followed from one of your calls: ${sentenceFor(ended.record.action)}.\n${ended.message}`;

const lateWait = (action: Action) =>
  `This followed from one of your calls: ${sentenceFor(action)}.\nIt waits for the user’s approval, and has not happened yet, whatever the page shows. Do not repeat it: a later result will say how it ended.`;

/** A page's retries read alike, and are told once. */
export const lateAccountOf = ({ ended, waiting }: LateActions): ToolResult[] =>
  [...new Set([...ended.map(lateEnding), ...waiting.map(lateWait)])].map(said);
