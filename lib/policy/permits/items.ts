// Whether all that an action is about is on a permit's list. Only whole names and addresses match.
import type { Action } from '../../model/action';
import { MASK } from '../../model/secrets';
import type { Value } from '../../model/value';
import { NAMES_A_RECIPIENT } from '../requests/agreement';

const PIECES = ' · ';
const ONE_ADDRESS = /^[^\s@<>(),;]+@[^\s@<>(),;]+$/;
const NAME_AND_ADDRESS = /^[^@<>]*[<(]([^<>()]+)[>)]$/;
/** A comma inside quotes is part of a name. */
const RECIPIENT = /(?:"[^"]*"|[^,;\n])+/g;

const spelled = (text: string) =>
  text
    .normalize()
    .replace(/[‘’“”]/g, "'")
    .replace(/\s+/g, ' ')
    .trim()
    .toLowerCase();

/** "Ada <ada@example.com>" is its address, since anyone can give an address any name. */
function recipientKey(text: string): string {
  const written = spelled(text);
  const address = NAME_AND_ADDRESS.exec(written)?.[1]?.trim() ?? '';
  return ONE_ADDRESS.test(address) ? address : written;
}

function areListedRecipients({ text, omitted }: Value, listed: string[]): boolean {
  if (omitted || text.includes(MASK)) return false;
  const keys = listed.map(recipientKey);
  const parts = (text.match(RECIPIENT) ?? []).filter((part) => part.trim());
  return parts.every((part) => keys.includes(recipientKey(part)));
}

/** A row's name is its cells, and an entry names one or more of them in full. */
function isListedItem({ text, omitted }: Value, listed: string[]): boolean {
  const cells = spelled(text).split(PIECES);
  if (omitted) cells.pop();
  return listed.some(
    (entry) =>
      !entry.includes(MASK) &&
      spelled(entry)
        .split(PIECES)
        .every((cell) => cells.includes(cell)),
  );
}

/** A form can send a copy to someone whom its composer does not show. */
function addressedFields(action: Action): Value[] {
  const fields = action.kind === 'submit' ? action.fields : (action.stakes?.fields ?? []);
  return fields
    .filter(({ name, label = '', value }) => {
      const isAddressed = NAMES_A_RECIPIENT.test(name) || NAMES_A_RECIPIENT.test(label);
      return isAddressed && value.text.includes('@');
    })
    .map(({ value }) => value);
}

export function isOnlyAbout(listed: string[], action: Action): boolean {
  const { items, message } = action.stakes ?? {};
  const shown = message?.recipients.map(({ value }) => value) ?? [];
  // A request's stakes are those of its cause, which say nothing sure of whom it is addressed to.
  if (action.kind === 'request' && shown.length > 0) return false;
  const recipients = [...shown, ...addressedFields(action)];
  if (!recipients.every((each) => areListedRecipients(each, listed))) return false;
  if (!items) return recipients.length > 0;
  return (
    items.count === items.names.length && items.names.every((name) => isListedItem(name, listed))
  );
}
