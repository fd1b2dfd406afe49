// "Delete", and then "Are you sure?": two presses that a person counts as one step.
import type { Action } from '../../model/action';
import type { Classification } from '../../model/effect';
import type { Field } from '../../model/value';
import type { ActionCause, TabCause, TabHistory } from './tab-history';

/** A model may think for this long before it answers the page. */
const ANSWER_MS = 60_000;

/** What the page asks, in its own dialog or the browser's. */
function questionAround(action: Action): string | undefined {
  if (action.kind === 'dialog') return action.type === 'confirm' ? action.message.text : undefined;
  return 'target' in action ? action.target.dialog : undefined;
}

const isNoStep = (cause: TabCause) =>
  cause.by === 'script' ? cause.direct : cause.by === 'hover' || cause.by === 'scroll';

/** The step that the person has just allowed, if the agent has taken no other since. */
export function openStep({ causes }: TabHistory): ActionCause | undefined {
  const last = causes.findLast((cause) => !isNoStep(cause));
  return last?.by === 'allowed' && last.byPerson ? last : undefined;
}

/** The first press opened what the second is in. Otherwise they are two steps that look alike. */
function isOpenedBy(first: Action, second: Action): boolean {
  if (first.place.origin !== second.place.origin || !('target' in first)) return false;
  if (second.kind !== 'click' && second.kind !== 'submit' && second.kind !== 'dialog') return false;
  const question = questionAround(second);
  if (question !== undefined) return question !== first.target.dialog;
  return (
    'target' in second &&
    first.target.expanded === false &&
    second.target.expanded === undefined &&
    first.target.name === second.target.name
  );
}

const fieldsOf = (action: Action): Field[] =>
  action.kind === 'submit' ? action.fields : (action.stakes?.fields ?? []);

const numbersIn = (text: string): string[] => text.match(/\d+/g) ?? [];

/** Whether the second card would tell the person anything that the first did not. */
function addsNothing(first: Action, second: Action): boolean {
  const isShown = (part: 'items' | 'message' | 'amount') =>
    !second.stakes?.[part] ||
    JSON.stringify(second.stakes[part]) === JSON.stringify(first.stakes?.[part]);
  const changed = fieldsOf(second).filter(({ was }) => was);
  const isKnown = ({ value }: Field) =>
    fieldsOf(first).some((each) => each.value.text === value.text);
  // "This also deletes 400 payments."
  const { items } = first.stakes ?? {};
  const known = numbersIn(`${items?.count} ${items?.names.map(({ text }) => text)}`);
  return (
    (['items', 'message', 'amount'] as const).every(isShown) &&
    changed.every(isKnown) &&
    numbersIn(questionAround(second) ?? '').every((number) => known.includes(number))
  );
}

/** Paying, giving access and deleting an account ask at each press. */
function meansTheSame(allowed: Classification, own: Classification): boolean {
  if ((allowed.effect !== 'destroy' && allowed.effect !== 'send') || own.deletesAccount)
    return false;
  const saysLittle = own.effect === 'unknown' || own.evidence.from === 'form-method';
  return own.effect === allowed.effect || (saysLittle && own.effect !== 'destroy');
}

/** Whether the action only answers the page's question about a step that has sent nothing yet. */
export const confirms = (
  step: ActionCause,
  action: Action,
  classification: Classification,
  now: number,
): boolean =>
  !step.isSpent &&
  !step.isConfirmed &&
  now - (step.endedAt ?? now) < ANSWER_MS &&
  meansTheSame(step.classification, classification) &&
  isOpenedBy(step.action, action) &&
  addsNothing(step.action, action);
