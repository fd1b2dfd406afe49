import type { Action } from '../model/action';
import { type ActionRecord, wasBegun } from '../model/record';
import type { Field, Value } from '../model/value';
import { requestsOf } from './departures';

interface Change {
  label: string;
  was: Value;
  now: Value;
}

export interface Overwritten extends Change {
  record: ActionRecord;
}

type Changed = Pick<Field, 'name' | 'label' | 'value' | 'option' | 'was'>;

const inFields = (fields: Changed[] = []): Change[] =>
  fields.flatMap(({ name, label = name, value, option, was }) =>
    was ? { label, was, now: option === undefined ? value : { text: option } } : [],
  );

function changesOf(action: Action): Change[] {
  if (action.kind === 'type') {
    const { target, replaces, text } = action;
    return replaces ? [{ label: target.name, was: replaces, now: text }] : [];
  }
  if (action.kind === 'select') {
    const [was, now] = [action.replaces.join(', '), action.chosen.join(', ')];
    return [{ label: action.target.name, was: { text: was }, now: { text: now } }];
  }
  const own = action.kind === 'submit' || action.kind === 'request' ? action.fields : [];
  return [...inFields(action.stakes?.fields), ...inFields(own)];
}

/** One field's way from the text that it had, through the steps that changed or carried it. */
interface Edit {
  latest: Overwritten;
  /** As it last left the browser. */
  sent?: Overwritten;
  /** What would have saved it did not run. */
  isStopped?: boolean;
  /** The run itself wrote the old text into an empty field, so that is no loss. */
  isOwn?: boolean;
}

/** A request has its own names for the page's fields, so there the old text has to tell. */
function editOf({ label, was, now }: Change, { kind }: Action, edits: Edit[]): Edit | undefined {
  const namesake = edits.findLast(
    ({ latest }) => latest.label === label && [latest.was.text, latest.now.text].includes(was.text),
  );
  if (namesake || kind === 'type' || kind === 'select') return namesake;
  const alike = edits.filter(({ latest }) => latest.was.text === was.text);
  const same = alike.findLast(({ latest }) => latest.now.text === now.text);
  if (kind === 'request') return same ?? alike.at(-1);
  return same?.latest.label ? undefined : same;
}

function noteRan(record: ActionRecord, edits: Edit[]): void {
  const { action } = record;
  const isEntering = action.kind === 'type' || action.kind === 'select';
  const hasLeft = requestsOf(record).length > 0 && record.effect !== 'read';
  for (const change of changesOf(action)) {
    const { label, was, now } = change;
    if (!was.text.trim() || (was.text === now.text && !was.secret)) continue;
    const known = editOf(change, action, edits);
    const edit = known ?? { latest: { ...change, record } };
    if (!known) edits.push(edit);
    const { latest } = edit;
    // A request may send the text inside markup, or an amount in cents.
    const shown = action.kind === 'request' && label !== latest.label ? latest.now : now;
    edit.latest = { record, label: latest.label || label, was: latest.was, now: shown };
    if (hasLeft) edit.sent = edit.latest;
    if (hasLeft || !isEntering) edit.isStopped = false;
  }
  if (action.kind === 'type' && !action.replaces && !action.result) {
    const latest = { record, label: action.target.name, was: { text: '' }, now: action.text };
    edits.push({ latest, isOwn: true });
  }
}

function noteStopped({ action }: ActionRecord, edits: Edit[]): void {
  if (action.kind === 'type' || action.kind === 'select') return;
  const cause = action.kind === 'request' ? action.cause?.id : undefined;
  const carried = changesOf(action).map((change) => editOf(change, action, edits));
  for (const edit of edits)
    if (carried.includes(edit) || edit.latest.record.id === cause) edit.isStopped = true;
}

/**
 * Typing and the Save after it overwrite one text. It stands once, with the last that it became,
 * unless its saving was stopped. Typing alone counts, as a page may save with no request.
 */
export function overwrittenIn(records: ActionRecord[]): Overwritten[] {
  const byPage = new Map<string, Edit[]>();
  for (const record of records) {
    const { url } = record.action.place;
    const edits = byPage.get(url) ?? [];
    byPage.set(url, edits);
    if (wasBegun(record)) noteRan(record, edits);
    else noteStopped(record, edits);
  }
  return [...byPage.values()]
    .flat()
    .flatMap(({ latest, sent, isStopped, isOwn }) =>
      isOwn ? [] : ((isStopped ? sent : latest) ?? []),
    );
}
