// The words for what became of a call's steps.
import { sentenceFor } from '../policy/sentence';
import type { Ended } from '../relay/api';
import { isBlocked, type Watch, wasCutOff } from './call-actions';
import { failed, said, type ToolResult } from './result';

export const BROWSER_GONE =
  'The browser closed or crashed during this call, and nothing that still waited was done. The next call opens it again: open the page anew, and check it before you repeat anything.';

const listed = (title: string, items: string[]): string[] =>
  items.length > 0 ? [title, ...items.map((item) => `- ${item}`)] : [];

const withOutcome = ({ record }: Ended) => `${sentenceFor(record.action)} (${record.outcome})`;

/** `trouble` is what went wrong beside the steps, and comes first unless a step says more. */
export function accountOf(watch: Watch, untried: string[] = [], trouble?: string): ToolResult {
  const blocked = watch.ended.filter(isBlocked);
  const first = blocked.find(({ record }) => record.cause !== 'earlier-step') ?? blocked[0];
  const cause = trouble && first && wasCutOff(first) ? undefined : first;
  const ran = watch.ended.filter((step) => !isBlocked(step)).map(({ record }) => record.action);
  const done = [...ran, ...watch.ranIntoDialog].map(sentenceFor);
  const open = [...watch.open.values()].map(sentenceFor);
  const wrong = [cause?.message, trouble].filter((text) => text !== undefined);
  const text = [
    ...(wrong.length > 0 ? wrong : ['Allowed by the user. Do not repeat it.']),
    ...listed('Done:', done),
    ...listed('Not done:', [...blocked.map(withOutcome), ...(wrong.length > 0 ? open : [])]),
    ...listed('Held until the dialog is answered:', wrong.length > 0 ? [] : open),
    ...listed('Not tried:', untried),
  ].join('\n');
  return wrong.length > 0 ? failed(text) : said(text);
}

export const lateAccountOf = (steps: Ended[]): ToolResult[] =>
  steps.map((step) =>
    said(`An earlier call also tried this: ${sentenceFor(step.record.action)}.\n${step.message}`),
  );
