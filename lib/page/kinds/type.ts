import { shownValue } from '../../model/secrets';
import { type Caret, movesSelection, offsetsOf, placeCaret } from '../caret';
import { type CaughtAction, checkLength, type Description, type Replay } from '../caught-action';
import { secretIn } from '../describe/field';
import { type Prediction, predict } from '../describe/predict';
import { describeTarget } from '../describe/target';
import { focusedElement, isRichText, textOf } from '../dom';
import { seen } from '../own-events';
import { focus, replayStrokes, type Stroke } from '../replay/keyboard';
import { BUBBLING, type Cargo, dispatch, transferFor } from '../replay/script';
import { noteAgentTyping } from '../typed-secrets';
import { waitFor, withDeadline } from '../waiting';

const SELECTION_MS = 5000;

/** `isDraft`: text still being composed, which the next edit replaces. */
export type Edit = Stroke & { pasted?: Cargo; isDraft?: boolean };

export interface Typing {
  field: Element;
  caret: Caret;
  /** The agent emptied the editor first, which to an editor is not the same as typing over its text. */
  empties?: boolean;
  edits: Edit[];
  /** Presses of Enter at the end. They are line breaks if more typing follows, or else actions of their own. */
  enters: CaughtAction[];
}

export function describeTyping(
  field: Element,
  { typed, removed, result }: Prediction,
): Description {
  checkLength('type', result);
  noteAgentTyping(field, typed, result);
  const shown = (text: string) => shownValue(text, secretIn(field));
  // A card number or a key that is typed in parts shows only in the whole.
  const secret = typed === result ? undefined : shown(result).secret;
  const isPartOfSecret = secret && !shown(typed).secret && !isRichText(field);
  return {
    deed: {
      kind: 'type',
      target: describeTarget(field),
      text: isPartOfSecret && result.length < 100 ? shownValue(typed, secret) : shown(typed),
      replaces: removed ? shown(removed) : undefined,
      result: result === typed || isRichText(field) ? undefined : shown(result),
    },
    values: [typed, removed, result, textOf(field)],
  };
}

function joined(first: Typing, next: Typing): Typing {
  if (next.caret === 'all') return next;
  if (!next.edits.length) return { ...first, enters: [...first.enters, ...next.enters] };
  const wasDraft = first.edits.at(-1)?.isDraft;
  const edits = [
    ...(wasDraft ? first.edits.slice(0, -1) : first.edits),
    // As text, a line break cannot set off the page's handler for Enter.
    ...first.enters.map(() => ({ text: '\n' })),
    ...next.edits.map((edit) => (wasDraft && 'text' in edit ? { ...edit, composed: true } : edit)),
  ];
  return { ...first, edits, enters: next.enters };
}

async function replayEdits(replay: Replay, { field, edits }: Typing): Promise<boolean> {
  const isReady = () => focusedElement() === field && replay.isUnchanged();
  let hasStarted = false;
  let strokes: Stroke[] = [];
  const sendStrokes = async () => {
    if (strokes.length)
      hasStarted = await replayStrokes(replay, strokes, () => hasStarted || isReady());
    const wentWell = hasStarted || !strokes.length;
    strokes = [];
    return wentWell;
  };
  for (const edit of edits) {
    if (edit.pasted) {
      if (!(await sendStrokes()) || !(hasStarted || isReady())) return false;
      hasStarted = true;
      // The clipboard may hold something else by now, so the page is handed what was approved.
      const clipboardData = transferFor(edit.pasted);
      if (!dispatch(field, new ClipboardEvent('paste', { ...BUBBLING, clipboardData }))) continue;
    }
    strokes.push(edit);
  }
  return sendStrokes();
}

export function caughtTyping(typing: Typing): CaughtAction & { typing: Typing } {
  const { field, caret, empties, edits, enters } = typing;
  return {
    typing,
    element: field,
    describe() {
      const offsets = offsetsOf(field, caret);
      // With no caret to go by, say only what is typed.
      return describeTyping(field, predict(offsets ? textOf(field) : '', offsets ?? [0, 0], edits));
    },
    async run(replay) {
      const movedByFocus = movesSelection(field, () => focus(field));
      if (empties) {
        // Checked here, because the emptying is itself a change.
        if (!replay.isUnchanged()) return false;
        field.replaceChildren();
      }
      const moved = movesSelection(field, () => seen(() => placeCaret(field, caret)));
      // An editor learns of the selection from an event that is sent in a later task.
      if (isRichText(field) && (movedByFocus || moved)) {
        await waitFor(withDeadline(replay.signal, SELECTION_MS), (resolve, signal) =>
          addEventListener('selectionchange', resolve, { capture: true, signal }),
        );
      }
      return replayEdits(empties ? { ...replay, isUnchanged: () => true } : replay, typing);
    },
    merge(next: CaughtAction & { typing?: Typing }) {
      const last = edits.at(-1);
      const hasLeftField = last && 'key' in last && last.key === 'Tab';
      return next.typing?.field === field && !hasLeftField
        ? caughtTyping(joined(typing, next.typing))
        : undefined;
    },
    split: () => [caughtTyping({ ...typing, enters: [] }), ...enters],
  };
}
