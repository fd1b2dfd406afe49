import { closest, is, isRichText, type TextBox, textOf } from './dom';
import { DRAWN_EDITORS } from './stakes/contents';

/** Where typing starts. `kept` is wherever the field's selection is by then. */
export type Caret = 'all' | 'end' | 'kept' | [start: number, end: number] | Range;

function selectionAround(field: Element): Selection | null {
  return (field.getRootNode() as Document).getSelection?.() ?? null;
}

export function caretOf(field: Element): Caret {
  const selection = selectionAround(field);
  if (isRichText(field)) {
    const range = selection?.rangeCount ? selection.getRangeAt(0) : undefined;
    return range && field.contains(range.commonAncestorContainer) ? range.cloneRange() : 'kept';
  }
  const { length } = textOf(field);
  const { selectionStart: start, selectionEnd: end } = field as TextBox;
  if (!length || start === length) return 'end';
  // Email and number fields do not tell their selection, but the document's has its text.
  if (typeof start !== 'number' || end === null)
    return `${selection}`.length === length ? 'all' : 'kept';
  return end - start === length ? 'all' : [start, end];
}

/** As offsets into the field's text, if the field tells. */
export function offsetsOf(field: Element, caret: Caret): [number, number] | undefined {
  const known = caret === 'kept' ? caretOf(field) : caret;
  const { length } = textOf(field);
  if (known === 'kept') return undefined;
  if (known === 'all' || known === 'end') return [known === 'all' ? 0 : length, length];
  if (Array.isArray(known)) return known;
  const lead = new Range();
  lead.setStart(field, 0);
  lead.setEnd(known.startContainer, known.startOffset);
  const start = `${lead}`.length;
  return [start, start + `${known}`.length];
}

/** Returns whether the work moved the selection. */
export function movesSelection(field: Element, work: () => void): boolean {
  const ends = () => {
    const { anchorNode, anchorOffset, focusNode, focusOffset } = selectionAround(field) ?? {};
    return [anchorNode, anchorOffset, focusNode, focusOffset];
  };
  const before = ends();
  work();
  return ends().some((end, i) => end !== before[i]);
}

/** The field must have the focus. */
export function placeCaret(field: Element, caret: Caret): void {
  const selection = selectionAround(field);
  if (caret === 'kept') return;
  if (caret === 'end') selection?.modify('move', 'forward', 'documentboundary');
  else if (Array.isArray(caret)) (field as TextBox).setSelectionRange(...caret);
  else if (caret !== 'all') {
    selection?.setBaseAndExtent(
      caret.startContainer,
      caret.startOffset,
      caret.endContainer,
      caret.endOffset,
    );
  } else if (is(field, 'input') || is(field, 'textarea')) field.select();
  else selection?.selectAllChildren(field);
}

/** An editor that draws its text reads the direction of its textarea's selection, and acts on it. */
const mayBeMarked = (field: Element) =>
  typeof (field as TextBox).selectionStart === 'number' && !closest(field, DRAWN_EDITORS);

/**
 * While typing is held the field stays as it was, so selecting its text again may change nothing.
 * But it does reset the selection's direction, which these two set and read.
 */
export function markSelection(field: Element): void {
  if (mayBeMarked(field)) (field as TextBox).selectionDirection = 'backward';
}

/** Undefined if the field cannot tell: it is empty, or has no selection of its own. */
export function wasAllSelectedAnew(field: Element): boolean | undefined {
  const { selectionDirection, value } = field as TextBox;
  if (!mayBeMarked(field) || !value) return undefined;
  return selectionDirection !== 'backward' && caretOf(field) === 'all';
}
