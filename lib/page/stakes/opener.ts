// The control that a menu or dialog was opened from, which may lie anywhere else in the document.

import { attribute, isWithin, lineage, rootOf } from '../dom';
import type { Items } from './item';
import type { Popup } from './popup';
import { isShown } from './tree';

const OPEN = '[aria-expanded=true],[data-state=open],[class*=dropdown-open],[class*=popover-open]';
/** A menu lies within this many pixels of what opened it. */
const NEAR = 48;
const MENU_LABEL = /^([⋯⋮…]|[.·•]{3}|(more )?(actions|options)|more|menu)$/i;

/** An action that ran, and what it was about at the time. */
export interface RanAction {
  element: Element;
  /** Where its items were found: itself, or the opener of the popup that it was in. */
  origin: Element;
  items?: Items;
  isInPopup: boolean;
}

let lastPress: RanAction | undefined;

export function notePress(press: RanAction | undefined): void {
  lastPress = press;
}

/** The person may have opened something else. */
export const forgetOpener = (): void => notePress(undefined);

function gapBetween(one: Element, other: Element): number {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom, 0);
}

/** The markup names one control for this popup, or marks one beside it as open. */
function declaredOpener(popup: Element, kind: Popup['kind']): Element | undefined {
  const root = rootOf(popup) as ParentNode;
  const outside = (selector: string) =>
    [...root.querySelectorAll(selector)]
      .slice(0, 20)
      .filter((each) => !isWithin(each, popup) && !isWithin(popup, each));
  const ids = lineage(popup)
    .slice(0, 3)
    .flatMap((node) => attribute(node, 'id') || []);
  const pointers = ids.flatMap((id) =>
    ['aria-controls', 'aria-owns', 'popovertarget', 'commandfor'].map(
      (name) => `[${name}="${CSS.escape(id)}"]`,
    ),
  );
  const naming = pointers.length ? outside(`${pointers}`) : [];
  const open = naming.length > 1 ? naming.filter((each) => each.matches(OPEN)) : naming;
  if (open.length === 1) return open[0];
  if (kind === 'dialog') return undefined;
  const beside = outside(OPEN).filter((each) => isShown(each) && gapBetween(each, popup) <= NEAR);
  return beside.length === 1 ? beside[0] : undefined;
}

export function openerOf({
  element: popup,
  kind,
}: Popup): Pick<RanAction, 'origin' | 'items'> | undefined {
  const press = lastPress;
  if (press && (press.isInPopup || press.element.matches(OPEN))) {
    if (
      kind === 'dialog' ||
      isWithin(press.element, popup) ||
      gapBetween(press.element, popup) <= NEAR
    )
      return press;
  }
  const declared = declaredOpener(popup, kind);
  if (declared) return declared === press?.element ? press : { origin: declared };
  if (!press || kind === 'dialog') return press;
  // A menu that is far from the last press was opened by something else, such as a hover.
  const isAway = isShown(press.element) && gapBetween(press.element, popup) > NEAR;
  return isAway && !isFixedInPlace(popup) && !promisesMenu(press.element) ? undefined : press;
}

const promisesMenu = (control: Element) =>
  [attribute(control, 'aria-label'), attribute(control, 'title'), control.textContent].some(
    (label) => MENU_LABEL.test(label?.trim() ?? ''),
  );

/** A sheet at the edge of the window is near to nothing. */
function isFixedInPlace(popup: Element): boolean {
  const { left, top, right, bottom } = popup.getBoundingClientRect();
  return Math.min(left, top, innerWidth - right, innerHeight - bottom) <= 0;
}
