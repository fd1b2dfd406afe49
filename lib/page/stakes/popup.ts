import { lineage, matches } from '../dom';
import { floats, isPage, namedAs, roles } from './tree';

const DIALOGS = `dialog,[aria-modal=true],.modal,${roles('dialog,alertdialog')}`;
const isNamedDialog = namedAs('modal|dialog|confirm|popconfirm|drawer');
const isNamedMenu = namedAs('menu|contextmenu|dropdown|popover|popup|popper|flyout');

export interface Popup {
  element: Element;
  kind: 'menu' | 'dialog';
}

export function isPopup(element: Element): Popup['kind'] | undefined {
  if (matches(element, DIALOGS)) return 'dialog';
  if (matches(element, '[role=menu],[popover]')) return 'menu';
  const isMenu = isNamedMenu(element) || matches(element, '[role=listbox]');
  const kind = isNamedDialog(element) ? 'dialog' : isMenu ? 'menu' : undefined;
  return kind && lineage(element).slice(0, 3).some(floats) ? kind : undefined;
}

/** A small box that floats on the page, with nothing in its markup to say what it is. */
function isBarePopup(element: Element): boolean {
  const { parentElement } = element;
  if (!parentElement || !isPage(parentElement) || isPage(element) || !floats(element)) return false;
  return (element.textContent ?? '').length < 500;
}

/** The menu or dialog that the control is in. */
export function popupAround(control: Element): Popup | undefined {
  for (const element of lineage(control)) {
    const kind = isPopup(element);
    if (kind) return { element, kind };
    if (element !== control && isBarePopup(element))
      return { element, kind: /[?？]/.test(element.textContent ?? '') ? 'dialog' : 'menu' };
  }
  return undefined;
}
