import type { Form } from '../../model/action';
import { LIMITS, SHOWN } from '../../model/limits';
import { secretNamed, shownLabel, shownUrl, shownValue } from '../../model/secrets';
import type { Field, FileFacts } from '../../model/value';
import { checkLength, checkLimit } from '../caught-action';
import { attribute, is } from '../dom';
import { unseen } from '../own-events';
import { answerOf, isRadio } from '../stakes/changes';
import { formerValueShown, labelOfField } from '../stakes/shown-field';
import { purposeOf, secretIn } from './field';

export type Entry = [name: string, value: string | File, field?: Element];

export const fieldsIn = (form: HTMLFormElement): Element[] => [
  ...Reflect.get(HTMLFormElement.prototype, 'elements', form),
];

export function formOf(element: Element): HTMLFormElement | undefined {
  if (is(element, 'form')) return element;
  const { form } = element as HTMLInputElement;
  return is(form, 'form') ? form : undefined;
}

export const isSubmitButton = (element: Element): element is HTMLButtonElement =>
  (is(element, 'button') || is(element, 'input')) &&
  /^(submit|image)$/.test(element.type) &&
  !!element.form;

export const absoluteUrl = (url: string): string => URL.parse(url, document.baseURI)?.href ?? url;

/** The method and the destination, unmasked. */
export function routeOf(form: HTMLFormElement, submitter?: Element) {
  const read = (name: string) =>
    (submitter && attribute(submitter, `form${name}`)) ?? attribute(form, name);
  const [method, action] = [read('method'), read('action')];
  return {
    method: /^(post|dialog)$/i.exec(method ?? '')?.[0].toUpperCase() ?? 'GET',
    destination: action ? absoluteUrl(action) : location.href.replace(/#.*/, ''),
    scripted: !method && !action,
  };
}

export function describeForm(form: HTMLFormElement, submitter?: Element): Form {
  const route = routeOf(form, submitter);
  const purposes = new Set(fieldsIn(form).flatMap((field) => purposeOf(field) ?? []));
  return { ...route, destination: shownUrl(route.destination), purposes: [...purposes] };
}

/** What the form would send, and its unnamed fields, which its script may send. */
export function entriesOf(form: HTMLFormElement, submitter?: Element): Entry[] {
  const fields = fieldsIn(form);
  checkLimit('submit', fields.length, LIMITS.formFields, 'fields in a form');
  const byName = Map.groupBy(fields, (field) => attribute(field, 'name') ?? '');
  const data = unseen(() => new FormData(form, submitter as HTMLElement | undefined));
  const named = [...data].map(([name, value]): Entry => {
    const namesakes = byName.get(name) ?? [];
    const holders = namesakes.filter((field) => (field as HTMLInputElement).value === value);
    return [name, value, holders.find(secretIn) ?? holders[0] ?? namesakes[0]];
  });
  const unnamed = (byName.get('') ?? []).flatMap((field): Entry[] => {
    const { type, value, checked, files } = field as HTMLInputElement;
    if (files) return [...files].map((file) => ['', file, field]);
    const isUnticked = /^(checkbox|radio)$/.test(type) && !checked;
    return purposeOf(field) && !isUnticked ? [['', value, field]] : [];
  });
  return [...named, ...unnamed];
}

export const describeFile = ({ name, type, size }: File): FileFacts => ({
  name: shownLabel(name),
  type,
  size,
});

function optionOf(field: Element, value: string): string | undefined {
  if (is(field, 'select')) return [...field.selectedOptions].find((o) => o.value === value)?.label;
  if (formerValueShown(field)?.text === 'off') return 'on';
  return isRadio(field) ? answerOf(field) : undefined;
}

export function describeFields(entries: Entry[]): Field[] {
  checkLimit('submit', entries.length, LIMITS.formFields, 'fields in a form');
  let room: number = SHOWN.formLength;
  return entries.map(([name, raw, field]) => {
    const isText = typeof raw === 'string';
    const text = isText ? raw : raw.name;
    checkLength('submit', text);
    const purpose = (field && purposeOf(field)) ?? 'choice';
    // A box named "show_password" holds a choice, not a password.
    const secret = field ? secretIn(field) : secretNamed(name);
    const value = shownValue(text, secret, Math.max(100, Math.min(room, SHOWN.valueLength)));
    room -= value.text.length;
    const option = field && optionOf(field, text);
    // The text before a button is not its label.
    const isLabelled = field && purpose !== 'hidden' && !isSubmitButton(field);
    return {
      name: shownLabel(name),
      label: isLabelled ? labelOfField(field) : undefined,
      purpose,
      value,
      option: option && option !== text ? shownLabel(option) : undefined,
      was: field && formerValueShown(field),
      file: isText || !raw.name ? undefined : describeFile(raw),
    };
  });
}
