import type { Action } from '../model/action';
import type { ActionRecord } from '../model/record';
import type { Field, Value } from '../model/value';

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

/** Typing and the Save after it overwrite one text. It stands once, with the last that it became. */
export function overwrittenIn(ran: ActionRecord[]): Overwritten[] {
  const byOldText = new Map<string, Overwritten>();
  const ownTexts = new Map<string, Overwritten | undefined>();
  for (const record of ran) {
    const { action } = record;
    const keyOf = ({ text }: Value) => JSON.stringify([action.place.url, text]);
    for (const { label, was, now } of changesOf(action)) {
      if (!was.text.trim() || (was.text === now.text && !was.secret)) continue;
      const [old, next] = [`${label}${keyOf(was)}`, `${label}${keyOf(now)}`];
      const entry = ownTexts.has(old)
        ? ownTexts.get(old)
        : (byOldText.get(old) ?? { record, label, was, now });
      if (!entry) continue;
      if (!ownTexts.has(old)) byOldText.set(old, entry);
      ownTexts.set(next, Object.assign(entry, { record, now }));
    }
    // What the run itself wrote into an empty field is no loss.
    if (action.kind === 'type' && !action.replaces && !action.result)
      ownTexts.set(`${action.target.name}${keyOf(action.text)}`, undefined);
  }
  return [...byOldText.values()];
}
