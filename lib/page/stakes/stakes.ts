// What an action is about, found from the structure of the page.

import type { Target } from '../../model/action';
import { shownLabel, shownValue } from '../../model/secrets';
import type { Stakes } from '../../model/stakes';
import type { Deed } from '../caught-action';
import { formOf } from '../describe/form';
import { closest, isWithin, matches } from '../dom';
import { amountNear } from './amount';
import { currentValueOf, forgetOriginals, formerValueOf, noteOriginal } from './changes';
import { fieldAt, isField, isMultiline } from './contents';
import {
  type Editor,
  editorAround,
  fieldsUnder,
  saysCommit,
  saysSend,
  saysSendOrSave,
} from './editor';
import { noteActionRan } from './hidden-fields';
import type { Item, Items } from './item';
import { type Message, messageIn } from './message';
import { notePress, type Press } from './opener';
import { questionOf, TICKS } from './question';
import { shownField, speaks } from './shown-field';
import { steady } from './steady';
import { type Reach, subjectOf } from './subject';
import { holds } from './tree';

const NAME_LENGTH = 300;

export interface FoundStakes {
  stakes?: Stakes;
  /** The same unmasked, and without what changes by itself. It never leaves the frame. */
  identity: unknown;
}

/** How an action uses its control. */
interface Use {
  reach: Reach;
  /** It is known to hand over what the fields around it hold. `maybe`: it is a command that may. */
  commits: boolean | 'maybe';
  sends: boolean;
}

const IN_PLACE: Use = { reach: 'row', commits: false, sends: false };

const leadsAway = ({ href, linkMethod, role }: Target, control: Element) =>
  !!href &&
  !linkMethod &&
  role === 'link' &&
  !/^javascript:|#$/.test(href) &&
  !closest(control, '[role=toolbar],[role=menu],[onclick],[data-confirm]');

function useOfControl(target: Target, control: Element): Use {
  const isPlainText =
    target.role === 'generic' &&
    getComputedStyle(control).cursor !== 'pointer' &&
    !matches(control, '[onclick],[tabindex]');
  if (fieldAt(control) || isPlainText || /^(tab|option|row|treeitem)$/.test(target.role))
    return IN_PLACE;
  const label = `${target.name} ${target.icon ?? ''}`;
  const commits = saysCommit(label);
  if (!commits && (leadsAway(target, control) || target.landmark === 'navigation')) return IN_PLACE;
  const isTool =
    target.pressed !== undefined ||
    target.hasPopup ||
    closest(control, '[role=toolbar],[role=menu]');
  return { reach: 'list', commits: commits || (!isTool && 'maybe'), sends: saysSend(label) };
}

function useOf(deed: Deed, control: Element): Use | undefined {
  switch (deed.kind) {
    case 'click':
      return deed.gesture === 'right'
        ? { ...IN_PLACE, reach: 'selection' }
        : useOfControl(deed.target, control);
    case 'submit':
      return { reach: 'list', commits: true, sends: saysSend(deed.target.name) };
    case 'key': {
      const field = fieldAt(control);
      const enters = deed.keys.some((key) => /(?<!^Shift\+)Enter$|^(Control|Meta)\+s$/i.test(key));
      const isChord = deed.keys.some((key) => /^(Control|Meta|Alt)\+.*Enter$/.test(key));
      if (field && !matches(field, TICKS))
        return { reach: 'row', commits: enters, sends: isChord || (enters && isMultiline(field)) };
      const presses = deed.keys.every((key) => /^(Enter|Space)$/.test(key));
      return presses
        ? useOfControl(deed.target, control)
        : { reach: 'selection', commits: isChord, sends: isChord };
    }
    case 'select':
      // A menu of bulk actions. In a form, its button does the work.
      return { ...IN_PLACE, reach: deed.target.form ? 'row' : 'list' };
    case 'drag':
      return { ...IN_PLACE, reach: 'selection' };
    case 'type':
    case 'upload':
      return IN_PLACE;
    default:
      return undefined;
  }
}

function editorOf(deed: Deed, control: Element, use: Use, item?: Item): Editor | undefined {
  const form = deed.kind === 'submit' && formOf(control);
  if (form) return { scope: form, fields: fieldsUnder(form) };
  if (!use.commits) return undefined;
  const editor = editorAround(fieldAt(control) ?? control, use.commits === true, item);
  // A command that is not known to save is only about fields that the agent has filled in.
  const isIdle =
    use.commits === 'maybe' &&
    !editor?.fields.some(
      (field) =>
        formerValueOf(field) !== undefined || (isMultiline(field) && currentValueOf(field)),
    );
  return isIdle ? undefined : editor;
}

const shownItems = ({ of, count, names, noun }: Items): Stakes['items'] => ({
  of,
  count,
  names: names.filter(Boolean).map((name) => shownValue(name, undefined, NAME_LENGTH)),
  noun: noun && shownLabel(noun),
});

const shownMessage = ({ recipients, subject, body, attachments }: Message): Stakes['message'] => ({
  recipients: recipients.map(({ label, text }) => ({
    label: shownLabel(label),
    value: shownValue(text),
  })),
  subject: subject ? shownValue(subject) : undefined,
  body: body ? shownValue(body) : undefined,
  attachments: attachments.map(shownLabel),
});

/** What each control was last found to be about, for when its action has run. */
const lastFound = new WeakMap<Element, { press: Press; saved: Element[] }>();

export function findStakes(deed: Deed, control: Element): FoundStakes {
  const use = useOf(deed, control);
  if (!use || !('target' in deed)) return { identity: null };
  noteOriginal(control);
  const isSubmit = deed.kind === 'submit';
  const subject = subjectOf(control, use.reach, deed.kind !== 'select');
  const { item } = subject;
  const editor = editorOf(deed, control, use, item);
  const found = editor && messageIn(editor, use.sends);
  // A form's own fields say all that there is to say of a remark.
  const message = isSubmit && !found?.recipients.length ? undefined : found;
  const fields = isSubmit
    ? []
    : (editor?.fields.filter((field) => speaks(field) && !message?.fields.includes(field)) ?? []);
  const question = matches(control, TICKS) && item?.by !== 'twin' ? questionOf(control) : '';

  const isInEditor =
    !!editor &&
    !!item &&
    item.by !== 'twin' &&
    editor.scope !== item.element &&
    holds(editor.scope, item.element);
  // A form lays out a label and its field as a row.
  const isOnlyLabel = (name = '') =>
    [question, deed.target.name].some(
      (label) => name.split(' · ')[0]?.replace(/[\s:*]+$/, '') === label,
    ) &&
    (isField(control) || !name.includes(' · '));
  const isBeside =
    message?.recipients.length ||
    message?.subject ||
    (subject.items?.of === 'row' && (isInEditor || isOnlyLabel(subject.items.names[0]))) ||
    (subject.items?.of === 'selection' &&
      editor &&
      !subject.isInPopup &&
      isApart(editor, subject.items, deed.target.name));
  const items = isBeside ? undefined : subject.items;

  const mayPay = use.reach === 'list' && items?.of !== 'selection' && !message;
  const amount = mayPay
    ? amountNear(control, deed.target.name, items?.of === 'row' ? item?.element : undefined)
    : undefined;
  lastFound.set(control, {
    press: {
      element: control,
      origin: subject.origin,
      items: subject.items,
      isInPopup: subject.isInPopup,
    },
    saved:
      (use.commits === true &&
        deed.kind !== 'key' &&
        !/\b(add|next|continue)\b/i.test(deed.target.name) &&
        editor?.fields) ||
      [],
  });

  const stakes: Stakes = {
    ...(items && { items: shownItems(items) }),
    ...(message && { message: shownMessage(message) }),
    ...(fields.length > 0 && { fields: fields.map(shownField) }),
    ...(question && { question: shownLabel(question) }),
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

/** An editor is not about a list that lies outside it, and its own ticked options are no selection. */
function isApart({ scope, fields }: Editor, { rows = [] }: Items, label: string): boolean {
  const isOutside = !rows.some((row) => isWithin(row, scope));
  const areOptions = rows.some((row) => fields.some((field) => row.contains(field)));
  return saysSendOrSave(label) ? isOutside || areOptions : isOutside && fields.some(isMultiline);
}

/** An allowed action on this control has reached the page. */
export function noteRan(control: Element): void {
  const found = lastFound.get(control);
  noteActionRan();
  notePress(found?.press);
  forgetOriginals(found?.saved ?? []);
}
