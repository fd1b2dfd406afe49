// A composer's fields, sorted into recipients, subject, body and attachments.

import { attribute, is, isRichText, isTextBox, matches, textOf } from '../dom';
import { formerValueOf } from './changes';
import { contentOf, isChip, isMultiline, wrappersOf } from './contents';
import type { Editor } from './editor';
import { visibleLabel } from './label';
import { floats, hintsOf, isShown, queryAll, walk } from './tree';
import { piecesOf } from './words';

const RECIPIENTS =
  /^(?:(?:add |enter |search )?(?:to|b?cc|recipients?|an|à|cci|cco|para|empfänger|kopie|blindkopie|destinataires?|destinatarios?|aan|кому)(?: (?:recipients?|field|address(?:es)?|input))?|宛先|收件人|抄送|密送)$/iu;
const SUBJECT =
  /\b(subject|subjectbox|betreff|objet|asunto|oggetto|onderwerp|assunto)\b|件名|主题|тема/i;
const ADDRESS = /[^\s<>"'(),;:[\]]+@[^\s<>"'(),;:[\]]+\w/g;
const FILE_NAME =
  /^(?:[^@/\\]{1,200}?\.[a-z][a-z\d]{1,4})(?=$|\s*[(·,–-]?\s*\d[\d.,]*\s?[kmg]?i?b?\b|\s*[×✕]$)/i;
const COMMON_FILE =
  /\.(pdf|docx?|xlsx?|pptx?|od[tsp]|csv|txt|md|zip|gz|png|jpe?g|gif|svg|mp[34]|ics|eml|json)$/i;

export interface Message {
  recipients: { label: string; text: string }[];
  subject?: string;
  body?: string;
  attachments: string[];
  /** The fields that these came from. */
  fields: Element[];
}

const addressesIn = (text: string): string[] => text.slice(0, 2000).match(ADDRESS) ?? [];

const addressOn = (element: Element): string | undefined =>
  [...element.attributes]
    .filter(({ name }) => /^(title|email|aria-label|href|data-.*)$/.test(name))
    .flatMap(({ value }) => addressesIn(value))[0];

const markupName = (field: Element) =>
  (attribute(field, 'name') ?? attribute(field, 'id') ?? '').replace(/[\W_]+/g, ' ').trim();

/** "To", "Cc" and the like, if the field takes recipients. */
function recipientLabel(field: Element): string | undefined {
  if (!isTextBox(field) && !isRichText(field) && !matches(field, '[type=hidden]')) return undefined;
  const row = wrappersOf(field, 3).at(-1);
  const rowLabel =
    row && piecesOf(row, { elements: 30, hidden: !isShown(row) })[0]?.text.replace(/\s*[:：]$/, '');
  const own = matches(field, '[type=hidden]') ? [] : [visibleLabel(field), rowLabel];
  return [...own, markupName(field)].find((label) => label && RECIPIENTS.test(label));
}

/** A chip shows a name, and keeps the address in an attribute of its own or of a part of it. */
function chipText(chip: Element): string {
  let address: string | undefined;
  walk(chip, { left: 20 }, (element) => {
    address ??= addressOn(element);
    return !address;
  });
  const name = (
    piecesOf(chip, { hidden: true })
      .map(({ text }) => text)
      .find((text) => text.length > 1) ?? ''
  ).replace(/\s*[×✕,;]$/, '');
  address ??= addressesIn([...chip.childNodes].map((node) => node.textContent).join(' '))[0];
  if (!address || name.includes(address)) return name;
  return name ? `${name} <${address}>` : address;
}

function chipsIn(row: Element, field?: Element, skip: Element[] = []): string[] {
  const chips: string[] = [];
  const suggestions = field?.ariaControlsElements ?? [];
  walk(row, { left: 1500 }, (element) => {
    if (element === row || (field && element.contains(field))) return true;
    const isList = matches(element, 'ul,[role=listbox],[role=menu]');
    if (skip.includes(element) || suggestions.includes(element) || (isList && floats(element)))
      return false;
    const isWritten =
      !element.childElementCount && addressesIn(element.textContent ?? '').length > 0;
    const holdsSeveral =
      [...element.children].filter((child) => isChip(child) || addressOn(child)).length > 1;
    const isOne = field
      ? isChip(element) || addressOn(element) || isWritten || matches(element, '[role=option]')
      : isChip(element) && (addressOn(element) || isWritten);
    if (!isOne || (holdsSeveral && !addressOn(element))) return true;
    chips.push(chipText(element));
    return false;
  });
  return chips.filter(Boolean);
}

function recipientsIn(field: Element, label: string): string[] {
  if (matches(field, '[type=hidden]')) return [textOf(field)];
  const row = wrappersOf(field, 5).at(-1) ?? field;
  const chips = chipsIn(row, field);
  // Chips with nothing in their markup to tell them by are whatever else the row says.
  const others =
    chips.length || row === field
      ? []
      : piecesOf(row, {
          skip: (each) => each === field || floats(each) || matches(each, 'a,label,[role=link]'),
        })
          .map(({ text }) => text.replace(/\s*[×✕:：]$/, ''))
          .filter((text) => text !== label && !RECIPIENTS.test(text));
  const typed =
    isRichText(field) && chips.length
      ? [...field.childNodes].map((node) => node.nodeValue ?? '').join(' ')
      : textOf(field);
  return [...chips, ...others, typed];
}

function attachmentsIn({ scope, fields }: Editor): string[] {
  const inputs = [...queryAll(scope, 'input[type=file]')] as HTMLInputElement[];
  const listed = piecesOf(scope, { elements: 1500, skip: (each) => fields.includes(each) }).flatMap(
    ({ text, element }) => {
      const name = FILE_NAME.exec(text)?.[0];
      const around = [element, element.parentElement, element.parentElement?.parentElement];
      const isInList = around.some(
        (node) =>
          node && /attach|upload|\bfile/i.test(`${hintsOf(node)} ${attribute(node, 'aria-label')}`),
      );
      return name && (isInList || COMMON_FILE.test(name)) ? name : [];
    },
  );
  return [
    ...new Set([
      ...inputs.flatMap(({ files }) => [...(files ?? [])].map(({ name }) => name)),
      ...listed,
    ]),
  ];
}

/** `sends`: the control is known to send, so a lone box of text is a message too. */
export function messageIn(editor: Editor, sends: boolean): Message | undefined {
  const { scope, fields } = editor;
  if (!sends && !fields.some(isMultiline)) return undefined;
  // A composer folds its recipients away once the focus has left them.
  const folded = [...queryAll(scope, 'input,textarea')].slice(0, 100);
  const addressed = [...new Set([...fields.slice(0, 100), ...folded])].flatMap((field) => {
    const label = recipientLabel(field);
    return label ? { field, label } : [];
  });
  const rest = fields.filter((field) => !addressed.some((each) => each.field === field));
  const subject = rest.find(
    (field) => !is(field, 'select') && SUBJECT.test(`${visibleLabel(field)} ${markupName(field)}`),
  );
  const texts = rest.filter(
    (field) => field !== subject && (isMultiline(field) || isTextBox(field)),
  );
  const bodies = texts.filter(isMultiline);
  const body =
    bodies.find(contentOf) ??
    bodies[0] ??
    (texts.length === 1 && !addressed.length ? texts[0] : undefined);

  const recipients: Message['recipients'] = [];
  const add = (label: string, raw: string) => {
    const text = raw.replace(/^[\s,;]+|[\s,;]+$/g, '');
    const parts = addressesIn(text).length ? addressesIn(text) : [text];
    const isKnown = (part: string) =>
      recipients.some((each) => each.text === part || addressesIn(each.text).includes(part));
    if (text && !parts.every(isKnown)) recipients.push({ label, text });
  };
  for (const { field, label } of addressed)
    for (const text of recipientsIn(field, label)) add(label, text);
  if (!addressed.length && body)
    for (const text of chipsIn(scope, undefined, fields)) add('To', text);

  const isMail = (addressed.length > 0 || recipients.length > 0) && (body || subject);
  // Text that replaces other text is an edit, which is shown as old and new.
  const isRemark = sends && body && texts.length === 1 && contentOf(body) && !formerValueOf(body);
  if (!isMail && !isRemark) return undefined;
  return {
    recipients,
    subject: subject && contentOf(subject),
    body: body && contentOf(body),
    attachments: attachmentsIn(editor),
    fields: [
      ...addressed.map(({ field }) => field),
      subject,
      body,
      ...fields.filter((field) => matches(field, '[type=file]')),
    ].filter((field) => !!field),
  };
}
