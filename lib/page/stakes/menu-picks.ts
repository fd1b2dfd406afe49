// What was picked in a menu that stays open. Such a menu often saves as the next step closes it.

import type { Deed } from '../caught-action';
import { isWithin, lineage, matches } from '../dom';
import { popupAround } from './popup';
import { isShown, roles } from './tree';

const MOST_PICKS = 20;

let open: { menu: Element; picks: string[] } | undefined;

/** A sidebar may be called a menu too, but is fixed in place and never closes. */
const dropsDown = (menu: Element) =>
  matches(menu, `[popover],${roles('menu,listbox')}`) ||
  lineage(menu)
    .slice(0, 3)
    .some((each) => getComputedStyle(each).position === 'absolute');

export function forgetMenuPicks(): void {
  open = undefined;
}

/** The picks that this step would leave behind. */
export function picksLeftBy(deed: Deed, control: Element): string[] {
  if (!open || !isShown(open.menu)) return [];
  return deed.kind === 'key' || !isWithin(control, open.menu) ? open.picks : [];
}

/** Gives what to note once the step has run. */
export function menuPickOf(deed: Deed, control: Element): () => void {
  const popup = popupAround(control);
  // A menu's search box may lie beside its list.
  if (deed.kind === 'type' && popup) return () => {};
  if (popup?.kind !== 'menu' || !dropsDown(popup.element)) return forgetMenuPicks;
  if (deed.kind !== 'click') return () => {};
  const { name, role, hasPopup } = deed.target;
  if (!name || hasPopup || /textbox|searchbox|combobox/.test(role)) return () => {};
  return () => {
    const earlier = open?.menu === popup.element ? open.picks : [];
    // A second click takes a pick back.
    const picks = earlier.includes(name)
      ? earlier.filter((each) => each !== name)
      : [...earlier, name];
    open = { menu: popup.element, picks: picks.slice(-MOST_PICKS) };
  };
}
