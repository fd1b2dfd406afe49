// What an action is about, found from the structure of the page.

import { shownLabel } from '../../model/secrets';
import type { Stakes } from '../../model/stakes';
import type { Deed } from '../caught-action';
import { formOf } from '../describe/form';
import { isWithin, matches } from '../dom';
import { amountNear } from './amount';
import { currentValueOf, forgetOriginals, formerValueOf, noteOriginal } from './changes';
import { fieldAt, isField, isMultiline } from './contents';
import { type Editor, editorAround, editorInUse, fieldsUnder, saysSendOrSave } from './editor';
import { noteActionRan } from './hidden-fields';
import { type Item, oneItem } from './item';
import { forgetMenuPicks, menuPickOf, picksLeftBy } from './menu-picks';
import { messageIn } from './message';
import { editedItem } from './open-item';
import { forgetOpener, notePress } from './opener';
import { forgetPicked, pickingOf } from './picked-rows';
import { questionOf, TICKS } from './question';
import { shownItems, shownMessage } from './shown';
import { shownField, speaks } from './shown-field';
import { steady } from './steady';
import { type Subject, subjectOf } from './subject';
import { filledBoxAround } from './touched';
import { holds } from './tree';
import { type Use, useOf } from './use';

export interface FoundStakes {
  stakes?: Stakes;
  /** The same unmasked, and without what changes by itself. It never leaves the frame. */
  identity: unknown;
}

/** What to remember once an action on this control has run, worked out before the page answers it. */
const afterRun = new WeakMap<Element, () => void>();

function editorOf(deed: Deed, control: Element, use: Use, item?: Item): Editor | undefined {
  const form = deed.kind === 'submit' && formOf(control);
  if (form) return { scope: form, fields: fieldsUnder(form) };
  if (!use.commits) return undefined;
  const editor = editorAround(fieldAt(control) ?? control, use.commits === true, item);
  const hasText = editor?.fields.some((field) => !matches(field, TICKS));
  if (use.saves && !hasText && item?.by !== 'twin') {
    const inUse = editorInUse(control);
    if (inUse)
      return { ...inUse, fields: [...new Set([...inUse.fields, ...(editor?.fields ?? [])])] };
  }
  // A command that is not known to save is only about fields that the agent has filled in.
  const isIdle =
    use.commits === 'maybe' &&
    !editor?.fields.some(
      (field) =>
        formerValueOf(field) !== undefined || (isMultiline(field) && currentValueOf(field)),
    );
  return isIdle ? undefined : editor;
}

/** Whether what looks like a row or a selection is only how a form is laid out, or lies beside the editor. */
function isLayout(
  { items, item, isInPopup }: Subject,
  control: Element,
  labels: string[],
  editor?: Editor,
): boolean {
  if (items?.of === 'row') {
    const [first = '', ...rest] = items.names[0]?.split(' · ') ?? [];
    if (
      labels.includes(first.replace(/[\s:*]+$/, '')) &&
      (isField(control) || !/\p{L}/u.test(`${rest}`))
    )
      return true;
    if (!editor || !item || item.by === 'twin' || rest.length) return false;
    return editor.scope !== item.element && holds(editor.scope, item.element);
  }
  if (items?.of !== 'selection' || !items.rows || !editor || isInPopup) return false;
  const { scope, fields } = editor;
  const isOutside = !items.rows.some((row) => isWithin(row, scope));
  const areOptions = items.rows.some((row) => fields.some((field) => row.contains(field)));
  return labels.some(saysSendOrSave)
    ? isOutside || areOptions
    : isOutside && fields.some(isMultiline);
}

export function findStakes(deed: Deed, control: Element): FoundStakes {
  const use = useOf(deed, control);
  if (!use || !('target' in deed)) return { identity: null };
  noteOriginal(control);
  const { name } = deed.target;
  const subject = subjectOf(control, use.reach, deed.kind !== 'select');
  const { item, origin, isInPopup } = subject;
  const editor = editorOf(deed, control, use, item);
  const found = editor && messageIn(editor, use.sends);
  const isMail = !!found?.recipients.length || !!found?.subject;
  // A submission has fields of its own, which say all that there is to say of a remark.
  const [message, unsorted] =
    deed.kind === 'submit' ? [isMail ? found : undefined, []] : [found, editor?.fields ?? []];
  const fields = unsorted.filter((field) => speaks(field) && !message?.fields.includes(field));
  const question = matches(control, TICKS) && item?.by !== 'twin' ? questionOf(control) : '';
  const around = isLayout(subject, control, [name, question], editor) ? undefined : subject.items;
  // An editor's own title says more than a heading near it.
  const edited =
    editor && (!around || around.of === 'open') ? editedItem(editor.fields) : undefined;
  const filled =
    use.commits === true && around?.of !== 'row' ? filledBoxAround(control) : undefined;
  const items = isMail ? undefined : filled ? oneItem('row', filled, control) : (edited ?? around);
  const mayPay = use.reach === 'list' && items?.of !== 'selection' && !message;
  const amount = mayPay
    ? amountNear(control, name, items?.of === 'row' ? item?.element : undefined)
    : undefined;

  const pick = deed.kind === 'click' && item && pickingOf(control, item.element);
  const saves = use.commits === true && saysSendOrSave(name) && deed.target.expanded === undefined;
  const picked = picksLeftBy(deed, control);
  const noteMenuPick = menuPickOf(deed, control);
  afterRun.set(control, () => {
    noteMenuPick();
    notePress({ element: control, origin, items: subject.items, isInPopup });
    if (pick) pick();
    if (saves && editor) forgetOriginals(editor.fields);
  });

  const stakes: Stakes = {
    ...(items && { items: shownItems(items) }),
    ...(message && { message: shownMessage(message) }),
    ...(fields.length > 0 && { fields: fields.map(shownField) }),
    ...(question && { question: shownLabel(question) }),
    ...(picked.length > 0 && { picked }),
    ...(amount && { amount: shownLabel(amount) }),
  };
  return {
    stakes: Object.keys(stakes).length ? stakes : undefined,
    identity: [
      items?.identity,
      message && { ...message, fields: null },
      fields.map(currentValueOf),
      steady(question),
      amount,
    ],
  };
}

/** An allowed action on this control has reached the page. */
export function noteRan(control: Element): void {
  noteActionRan();
  afterRun.get(control)?.();
}

/** The person may open a menu or pick a row, which the gate does not follow. */
export function notePerson(): void {
  forgetOpener();
  forgetPicked();
  forgetMenuPicks();
}
