// Which fields a card shows at once, and which it folds away. Each is in one of the two.
import type { ActionOf } from '../model/action';
import type { Stakes } from '../model/stakes';
import type { Field } from '../model/value';

/** A field of a form, of an editor or of a request's body. */
export type AnyField = Pick<Field, 'name' | 'value'> & Partial<Field> & { typed?: boolean };

export interface Arranged {
  /** What the agent changed, and then what else there is to read. */
  shown: AnyField[];
  folded: AnyField[];
}

/** A request with more fields than this shows only the agent's own at first. */
const FEW = 8;

const isChanged = ({ was, typed }: AnyField) => !!was || !!typed;
const isFilled = ({ value, file }: AnyField) =>
  !!(value.text || value.omitted || value.secret || file);

function arranged(fields: AnyField[], shows: (field: AnyField) => boolean): Arranged {
  return {
    shown: fields.filter(shows).sort((a, b) => +isChanged(b) - +isChanged(a)),
    folded: fields.filter((field) => !shows(field)),
  };
}

/** Makes a test of whether the message above says all that a field would. */
function toldBy({ recipients, subject, body, attachments }: NonNullable<Stakes['message']>) {
  const addresses = recipients.map(({ value }) => value.text);
  const texts = [subject?.text.trim(), body?.text.trim(), ...addresses];
  return ({ value, was, file }: AnyField) =>
    !was?.text &&
    (file
      ? attachments.includes(file.name)
      : texts.includes(value.text.trim()) ||
        value.text.split(/[,;]/).every((part) => addresses.includes(part.trim())));
}

export function arrangeForm(fields: Field[], message?: Stakes['message']): Arranged {
  const isTold = message && toldBy(message);
  if (isTold) return arranged(fields, (field) => isChanged(field) && !isTold(field));
  if (fields.some(isChanged)) return arranged(fields, isChanged);
  const isRead = (field: AnyField) => field.purpose !== 'hidden' && isFilled(field);
  // A form of hidden fields alone, such as a row's Delete, has nothing else to go by.
  return arranged(fields, fields.some(isRead) ? isRead : () => fields.length <= FEW);
}

export function arrangeBody({ fields = [], cause }: ActionOf<'request'>): Arranged {
  // What a request adds to what was allowed is in the fields that the agent did not type.
  const showsAll = fields.length <= FEW || !!cause?.disagrees || !fields.some(isChanged);
  return arranged(fields, (field) => showsAll || isChanged(field));
}
