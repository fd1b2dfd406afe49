import type { ActionOf } from '../../model/action';
import { LIMITS } from '../../model/limits';
import type { Description } from '../caught-action';
import { isRichText, matches } from '../dom';
import { currentValueOf, formerValueOf } from '../stakes/changes';
import { isMultiline, isNative, isTicked } from '../stakes/contents';
import { fieldsUnder } from '../stakes/editor';
import { boundValueOf } from '../stakes/hidden-fields';
import { shownField, speaks } from '../stakes/shown-field';
import { describeFields, describeForm, type Entry, entriesOf, routeOf } from './form';
import { describeTarget } from './target';

const TIDYING = /(?![.,]\d\d?(?!\d)|^-\d)[\s\p{P}]/gu;

const NO_CENTS = /(?<=\d)[.,]00?$|(?<=\d[.,]\d)0$/;

const exactly = ([name, value]: Entry) => [
  name,
  typeof value === 'string' ? value : value.name && [value.name, value.size, value.lastModified],
];

/**
 * What the form shows and its entries do not: editors, whose text the page copies into a hidden field
 * only as it submits, other fields of the page's own making, and boxes that the agent has unticked.
 */
const unlistedFieldsOf = (form: HTMLFormElement) =>
  fieldsUnder(form).filter((field) => {
    if (field.ownerDocument !== form.ownerDocument || !isNative(field)) return speaks(field);
    return (
      matches(field, '[type=checkbox]') && !isTicked(field) && formerValueOf(field) !== undefined
    );
  });

const isUnseen = (field: Element) =>
  matches(field, '[type=hidden]') || (matches(field, 'textarea') && !field.checkVisibility());

/** The entries as an approval is bound to them. */
function boundEntries(entries: Entry[], unlisted: Element[]): Entry[] {
  const editorTexts = unlisted
    .filter(isMultiline)
    .flatMap((editor) => [
      currentValueOf(editor),
      ...(isRichText(editor) ? [editor.textContent ?? ''] : []),
    ]);
  const counts = Map.groupBy(entries, ([, , field]) => field);
  return entries.map(([name, value, field]) =>
    field && typeof value === 'string' && isUnseen(field) && counts.get(field)?.length === 1
      ? [name, boundValueOf(field, value, editorTexts), field]
      : [name, value, field],
  );
}

export function describeSubmit(
  form: HTMLFormElement,
  submitter: Element | undefined,
  via: ActionOf<'submit'>['via'],
): Description {
  const entries = entriesOf(form, submitter);
  const unlisted = unlistedFieldsOf(form);
  return {
    deed: {
      kind: 'submit',
      target: describeTarget(submitter ?? form),
      via,
      form: describeForm(form, submitter),
      fields: [...describeFields(entries), ...unlisted.map(shownField)].slice(0, LIMITS.formFields),
    },
    values: [
      routeOf(form, submitter),
      boundEntries(entries, unlisted).map(exactly),
      unlisted.map(currentValueOf),
    ],
  };
}

/**
 * Returns a check that the form still sends what it sends now. It overlooks spacing, punctuation
 * and case, because a press takes the focus from a field and sites then tidy its text. A decimal
 * mark and a minus sign count, since they change an amount.
 */
export function formStaysSame(form: HTMLFormElement, submitter: Element): () => boolean {
  const gist = () =>
    JSON.stringify([
      routeOf(form, submitter),
      boundEntries(entriesOf(form, submitter), unlistedFieldsOf(form))
        .filter(([, value]) => typeof value === 'string')
        .map(([name, value]) => [
          name,
          `${value}`.replace(NO_CENTS, '').replace(TIDYING, '').toLowerCase(),
        ]),
    ]);
  const before = gist();
  return () => gist() === before;
}
