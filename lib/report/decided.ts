// A decision on a parked action, in English, with all that it takes to do the action again.
import type { Action } from '../model/action';
import { type ParkedDecision, statusOf } from '../model/parked-decision';
import type { ActionRecord } from '../model/record';
import type { Field } from '../model/value';

export type Decided = ActionRecord & { decision: ParkedDecision };

export const isDecided = (record: ActionRecord): record is Decided => !!record.decision;

export const timeOf = (at: number): string =>
  `${new Date(at).toISOString().slice(0, 19).replace('T', ' ')} UTC`;

/** `theirs` writes the person's own words. */
export function decisionText(
  decision: ParkedDecision,
  now: number,
  theirs = (text: string) => text,
): string {
  if (decision.type === 'refuse') return `Refused by the user. Reason: ${theirs(decision.reason)}`;
  if (decision.type === 'answer') return `The user answered: ${theirs(decision.answer)}`;
  if (decision.type === 'done') return 'Done since, by a later try.';
  const status = statusOf(decision, now);
  if (status === 'used') return 'Allowed next time, and since done.';
  if (status === 'revoked') return 'Allowed next time, and then revoked: it would ask again.';
  if (status === 'lapsed')
    return 'Allowed next time, but not done within a day: it would ask again.';
  const count = decision.count ? `, for a count of ${decision.count}` : '';
  return `Allowed next time${count}: once, until ${timeOf(decision.until)}. It has not been done.`;
}

/** What the page fills in by itself is left out. */
const entered = (fields: Field[] = []) =>
  fields
    .filter(({ purpose, was }) => purpose !== 'hidden' || was)
    .map(({ name, label, option, file, value }) => [
      label || name,
      file?.name ?? option ?? value.text,
    ]);

function ownValues(action: Action): object {
  switch (action.kind) {
    case 'click':
      return {
        gesture: action.gesture === 'single' ? undefined : action.gesture,
        modifiers: action.modifiers?.length ? action.modifiers : undefined,
      };
    case 'type':
      return { text: action.text.text };
    case 'key':
      return { keys: action.keys };
    case 'select':
      return { chosen: action.chosen };
    case 'drag':
      return { onto: action.onto.name };
    case 'submit':
      return { via: action.via, fields: entered(action.fields) };
    case 'upload':
      return { files: action.files.map(({ name }) => name) };
    case 'dialog':
      return { dialog: action.message.text, answer: action.answer?.text };
    case 'request':
      return {
        after: action.cause?.control,
        method: action.method,
        url: action.url,
        sends: action.body?.text,
      };
    case 'tool':
      return { tool: action.name, arguments: action.arguments.text };
    case 'checkpoint':
      return action.permit
        ? { tool: 'request_permission', purpose: action.text.text, ...action.permit }
        : { tool: 'request_approval', request: action.text.text };
    default:
      return {};
  }
}

/** The exact values of an action that may still be done, as data for JSON. */
export function valuesToRepeat({ action, decision }: Decided, now: number): object | undefined {
  if (statusOf(decision, now) !== 'open') return undefined;
  const { items, message, fields, amount } = action.stakes ?? {};
  return {
    page: action.place.url || undefined,
    kind: action.kind,
    control: 'target' in action ? action.target.name || action.target.icon : undefined,
    items: items?.names.map(({ text }) => text),
    recipients: message?.recipients.map(({ label, value }) => [label, value.text]),
    subject: message?.subject?.text,
    body: message?.body?.text,
    attachments: message?.attachments.length ? message.attachments : undefined,
    fields: fields && entered(fields),
    amount,
    ...ownValues(action),
  };
}
