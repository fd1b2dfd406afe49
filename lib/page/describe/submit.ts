import type { ActionOf } from '../../model/action';
import type { Description } from '../caught-action';
import { describeFields, describeForm, type Entry, entriesOf, routeOf } from './form';
import { describeTarget } from './target';

const TIDYING = /(?![.,]\d\d?(?!\d)|^-\d)[\s\p{P}]/gu;

const NO_CENTS = /(?<=\d)[.,]00?$|(?<=\d[.,]\d)0$/;

const exactly = ([name, value]: Entry) => [
  name,
  typeof value === 'string' ? value : value.name && [value.name, value.size, value.lastModified],
];

export function describeSubmit(
  form: HTMLFormElement,
  submitter: Element | undefined,
  via: ActionOf<'submit'>['via'],
): Description {
  const entries = entriesOf(form, submitter);
  return {
    deed: {
      kind: 'submit',
      target: describeTarget(submitter ?? form),
      via,
      form: describeForm(form, submitter),
      fields: describeFields(entries),
    },
    values: [routeOf(form, submitter), entries.map(exactly)],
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
      entriesOf(form, submitter)
        .filter(([, value]) => typeof value === 'string')
        .map(([name, value]) => [
          name,
          `${value}`.replace(NO_CENTS, '').replace(TIDYING, '').toLowerCase(),
        ]),
    ]);
  const before = gist();
  return () => gist() === before;
}
