// An action that an agent's script made out of events of its own. The replay dispatches copies of them.

import type { CaughtAction, Description, Replay } from '../caught-action';
import { controlAround } from '../describe/target';
import { isRichText, textOf } from '../dom';
import { isCharacter, keyOf } from '../replay/keyboard';
import { modifiersOf } from '../replay/modifiers';
import { cargoOf, copyOf, dispatch, keepActivation, plainTextOf } from '../replay/script';
import { applyState, type FieldState, growsFrom } from '../restore/field-memory';
import { describeClick, gestureOf } from './click';
import { describeDrag, leave } from './drag';
import { describeKeys } from './key';
import { describeSelect } from './select';
import { describeSubmit } from './submit';
import { caughtTyping, describeTyping, type Typing } from './type';
import { describeUpload } from './upload';

export interface Scripted {
  element: Element;
  /** Where the event was dispatched: the element, the document or the window. */
  target: EventTarget;
  event: Event;
  theme: 'pointer' | 'edit' | 'key' | 'other';
  /** What the script had put in the field, and has been rolled back. */
  change?: { state: FieldState; redo?: () => void };
}

const ENDS_GESTURE = /^((dbl|aux)?click|contextmenu|dragend)$/;

function describeChange(
  field: Element,
  { text, options, files, checked }: FieldState,
): Description {
  if (options) return describeSelect(field as HTMLSelectElement, options);
  if (files) return describeUpload(field, files);
  if (checked !== undefined) return describeClick(field, 'single', []);
  return describeTyping(field, { typed: text, removed: textOf(field), result: text });
}

function describeScripted(parts: [Scripted, ...Scripted[]]): Description {
  const [{ element, theme }] = parts;
  const last = (type: RegExp) => parts.findLast(({ event }) => type.test(event.type));
  const change = parts.findLast((part) => part.change)?.change;
  if (change) return describeChange(element, change.state);

  const submit = last(/^submit$/)?.event as SubmitEvent | undefined;
  if (submit)
    return describeSubmit(element as HTMLFormElement, submit.submitter ?? undefined, 'script');

  const paste = last(/^paste$/)?.event as ClipboardEvent | undefined;
  const pasted = paste && cargoOf(paste.clipboardData);
  if (pasted?.files.length) return describeUpload(element, pasted.files);

  if (theme === 'pointer') {
    const end = last(/^drop$/) ?? last(/up$|touchend/);
    const transfer = (end?.event as DragEvent | undefined)?.dataTransfer;
    if (end && (transfer !== undefined || end.element !== element)) {
      return describeDrag(element, end.element, cargoOf(transfer ?? null));
    }
    const event = (last(ENDS_GESTURE) ?? parts[0]).event as MouseEvent;
    const gesture = gestureOf(
      event.type === 'contextmenu' ? 2 : event.button,
      event.type === 'dblclick' ? 2 : 1,
    );
    return describeClick(controlAround(element), gesture, modifiersOf(event));
  }

  const pressed = parts.filter(
    ({ event }) => event.type === (last(/^keydown$/) ?? parts[0]).event.type,
  );
  const keys = pressed.map(({ event }) => keyOf(event as KeyboardEvent));
  if (theme === 'key') return describeKeys(element, keys);
  const typed = pasted
    ? plainTextOf(pasted)
    : pressed
        .map(({ event }, i) => (event as InputEvent).data ?? keys.filter(isCharacter)[i]?.key)
        .join('');
  return describeTyping(element, { typed, removed: '', result: typed });
}

const ofType = (parts: Scripted[], type: RegExp) =>
  parts.filter(({ event }) => type.test(event.type));

const areOnOneControl = (parts: Scripted[]) =>
  new Set(parts.map(({ element }) => controlAround(element))).size < 2;

/** A card names where a gesture begins and where it is released, so nothing else may be pressed. */
const isOneGesture = (parts: Scripted[]) =>
  areOnOneControl([...parts.slice(0, 1), ...ofType(parts, /(down|start|click|menu|dragend)$/)]) &&
  areOnOneControl(ofType(parts, /(up|drop|touchend)$/));

/** A card shows a field's last state, so the page may get no earlier one that this does not hold. */
function isOneEdit(parts: Scripted[]): boolean {
  const states = parts.flatMap(({ change }) => change?.state ?? []);
  const [paste, secondPaste] = ofType(parts, /^paste$/);
  return (
    !secondPaste &&
    !(paste?.event as ClipboardEvent | undefined)?.clipboardData?.files.length &&
    states.every((state, i) => growsFrom(states[i - 1] ?? state, state))
  );
}

function continues(parts: Scripted[], next: Scripted[]): boolean {
  const [last, first] = [parts.at(-1), next[0]];
  if (!last || last.theme !== first?.theme || last.theme === 'other') return false;
  const all = [...parts, ...next];
  if (last.theme === 'pointer') {
    const goesOn = !ENDS_GESTURE.test(last.event.type) || ofType(next, /^dblclick$/).length > 0;
    return goesOn && isOneGesture(all);
  }
  return (
    last.element === first.element &&
    (last.theme === 'edit' ? isOneEdit(all) : first.event.type !== 'keydown')
  );
}

export function caughtEvents(
  parts: [Scripted, ...Scripted[]],
  activate: (replay: Replay) => Promise<void> = keepActivation(),
): CaughtAction & { parts: Scripted[] } {
  const [{ element, theme }] = parts;
  return {
    parts,
    element: theme === 'pointer' ? controlAround(element) : element,
    describe: () => describeScripted(parts),
    abandon() {
      for (const { event, target } of parts) if (event.type === 'drop') leave(target);
    },
    async run(replay) {
      if (theme === 'pointer') await activate(replay);
      if (!replay.isUnchanged()) return false;
      for (const { element, target, event, change } of parts) {
        if (change?.redo) change.redo();
        else if (change) applyState(element, change.state);
        dispatch(target, copyOf(event));
      }
      return true;
    },
    merge(next: CaughtAction & { parts?: Scripted[]; typing?: Typing }) {
      // A client that empties a field by script and then types in it is replacing its text.
      const isClearing =
        theme === 'edit' && parts.findLast((part) => part.change)?.change?.state.text === '';
      if (isClearing && next.typing?.field === element)
        return caughtTyping({ ...next.typing, caret: 'all', empties: isRichText(element) });
      return next.parts && continues(parts, next.parts)
        ? caughtEvents([...parts, ...next.parts], activate)
        : undefined;
    },
  };
}
