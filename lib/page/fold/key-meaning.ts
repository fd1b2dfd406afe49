import { closest, is, isRichText, matches, takesText } from '../dom';
import { isCharacter, isSelectAll, isShortcut, type Key } from '../replay/keyboard';

/**
 * `read`: it scrolls, selects, copies or moves the focus. `edit`: it is part of typing.
 * `browser`: the browser turns it into another event, which is the one to hold. `act`: an action of its own.
 * `deferred`: a read that waits behind a held action.
 */
export type KeyMeaning = 'read' | 'edit' | 'browser' | 'act' | 'deferred';

export const MODIFIER = /^(Shift|Control|Alt|AltGraph|Meta|CapsLock)$/;
const PAGING = /^(Page(Up|Down)|Home|End|Arrow\w+)$/;
const CARET = /^(Home|End|Arrow(Left|Right))$/;
const ARROW_WIDGETS =
  'input,video,audio,[aria-haspopup],[aria-activedescendant],[aria-valuenow],[role^=menu],[role^=tab]:not([role=tabpanel],[role=table]),[role^=radio],[role^=tree],[role=listbox],[role=combobox],[role=grid],[role=application]';
const SPACE_WIDGETS = `${ARROW_WIDGETS},button,summary,[role=button],[role=checkbox],[role=switch],[role=option]`;

/** Chrome offers these to the page, and otherwise moves the focus to its address bar or its find bar. */
export function leavesPage({ key, modifiers }: Key): boolean {
  return /^((Control|Meta)\+[lf]|Alt\+d|F6)$/.test([...modifiers, key].join('+'));
}

/** `isTyping`: typing in this element is held, so the caret is not where the agent thinks. */
export function meaningOf(stroke: Key, element: Element, isTyping: boolean): KeyMeaning {
  const { key, modifiers } = stroke;
  const isChord = isShortcut(stroke);
  if (MODIFIER.test(key) || (isChord && /^c$/i.test(key) && modifiers.length === 1)) return 'read';
  if (/^(Unidentified|Process|Dead|)$/.test(key)) return 'browser';
  if ((isChord && /^v$/i.test(key)) || (key === 'Insert' && modifiers.includes('Shift')))
    return 'browser';
  if (key === 'Tab' && !isChord) return isRichText(element) ? 'act' : isTyping ? 'edit' : 'read';
  if (isSelectAll(stroke)) return isTyping ? 'edit' : 'read';

  if (takesText(element)) {
    if (isCharacter(stroke) || (/^(Backspace|Delete)$/.test(key) && !isChord)) return 'edit';
    if (CARET.test(key) && isTyping) return modifiers.length ? 'act' : 'edit';
    const isInText = !is(element, 'input') && !matches(element, '[aria-expanded=true]');
    return CARET.test(key) || (PAGING.test(key) && isInText && !isTyping) ? 'read' : 'act';
  }
  if (matches(element, 'input[type=radio]') && key.startsWith('Arrow')) return 'browser';
  if (is(element, 'select')) {
    return PAGING.test(key) || (isCharacter(stroke) && key !== ' ') ? 'browser' : 'act';
  }
  if (key === ' ' && !isChord) return closest(element, SPACE_WIDGETS) ? 'act' : 'read';
  return PAGING.test(key) && !closest(element, ARROW_WIDGETS) ? 'read' : 'act';
}
