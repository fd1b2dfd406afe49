// A field as the card and the record hold it.

import { shownLabel, shownValue } from '../../model/secrets';
import type { Field } from '../../model/value';
import { purposeOf, secretIn } from '../describe/field';
import { currentValueOf, formerValueOf, isRadio } from './changes';
import { isMultiline, isTicked } from './contents';
import { visibleLabel } from './label';
import { questionOf } from './question';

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
