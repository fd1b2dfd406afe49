import type { Action } from '../../model/action';
import type { Change } from './describe';

/** After a preview or a review, a form is a new document, which no longer knows what the agent replaced. */
export function withEarlierText(action: Action, changes: Change[] = []): Action {
  if (action.kind !== 'submit' || !changes.some(({ was }) => was)) return action;
  const fields = action.fields.map((field) => {
    const { value, purpose } = field;
    if (field.was || value.secret || !/^(text|multiline|email)$/.test(purpose)) return field;
    const now = value.text.trim();
    const was = changes.findLast((change) => now && change.text.trim() === now)?.was;
    return was && was.trim() !== now ? { ...field, was: { text: was } } : field;
  });
  return { ...action, fields };
}
