// Stakes as the card and the record hold them: masked, and cut to length.

import { shownLabel, shownValue } from '../../model/secrets';
import type { Stakes } from '../../model/stakes';
import type { Field } from '../../model/value';
import { purposeOf, secretIn } from '../describe/field';
import { currentValueOf, formerValueOf, isRadio } from './changes';
import { isMultiline, isTicked } from './contents';
import type { Items } from './item';
import { visibleLabel } from './label';
import type { Message } from './message';
import { questionOf } from './question';

const NAME_LENGTH = 300;

export const labelOfField = (field: Element): string | undefined =>
  shownLabel((isRadio(field) && questionOf(field)) || visibleLabel(field)) || undefined;

export function formerValueShown(field: Element): Field['was'] {
  const was = formerValueOf(field);
  return was === undefined ? undefined : shownValue(was, secretIn(field));
}

/** One radio button speaks for its set. */
export const speaks = (field: Element): boolean => !isRadio(field) || isTicked(field);

/** A field that no form sends, and so has no name but its label. */
export const shownField = (field: Element): Field => ({
  name: '',
  label: labelOfField(field),
  purpose: purposeOf(field) ?? (isMultiline(field) ? 'multiline' : 'choice'),
  value: shownValue(currentValueOf(field), secretIn(field)),
  was: formerValueShown(field),
});

export const shownItems = ({ of, count, names, noun }: Items): Stakes['items'] => ({
  of,
  count,
  names: names.filter(Boolean).map((name) => shownValue(name, undefined, NAME_LENGTH)),
  noun: noun && shownLabel(noun),
});

export const shownMessage = ({
  recipients,
  subject,
  body,
  attachments,
}: Message): Stakes['message'] => ({
  recipients: recipients.map(({ label, text }) => ({
    label: shownLabel(label),
    value: shownValue(text),
  })),
  subject: subject ? shownValue(subject) : undefined,
  body: body ? shownValue(body) : undefined,
  attachments: attachments.map(shownLabel),
});
