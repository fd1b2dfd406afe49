// Which items a control is about: its row, the row that its menu came from, the selection, or what is open.

import { isWithin, lineage } from '../dom';
import { fieldAt, isMultiline } from './contents';
import { type Item, type Items, isOneOfMany, itemAround, oneItem } from './item';
import { openItemNear } from './open-item';
import { openerOf } from './opener';
import { pickedRowsNear } from './picked-rows';
import { popupAround } from './popup';
import { selectionNear } from './selection';

/**
 * How far from itself a control may act. `row`: a field or a link is only about the row that it is in.
 * `list`: a command may be about the selection or the open item. `selection`: a key or a context
 * menu is about all that is selected, even when it lands on one row.
 */
export type Extent = 'row' | 'list' | 'selection';

export interface Subject {
  items?: Items;
  /** The item that the control itself is in. */
  item?: Item;
  origin: Element;
  isInPopup: boolean;
}

/** Rows may each have wrappers. */
const isInSeries = (item: Element) => lineage(item).slice(0, 3).some(isOneOfMany);

function itemsAround(
  control: Element,
  item: Item | undefined,
  reach: Extent,
  byHeading: boolean,
): Items | undefined {
  const own = item && oneItem('row', item.element, control);
  if (reach === 'row') {
    // A field's surroundings say "Saved" or "3 characters left" as it is filled in.
    const isRow =
      item &&
      (item.by === 'twin' ||
        !fieldAt(control) ||
        (item.by === 'markup' && !isMultiline(control) && isInSeries(item.element)));
    return isRow ? own : undefined;
  }
  if (item?.by === 'twin' && reach === 'list') return own;
  // A "card" that holds a whole list is no item, and its buttons are the list's toolbar.
  const selection = selectionNear(
    control,
    item?.by === 'markup' && reach === 'list' ? item.element : undefined,
  );
  const isOnlyOwn = selection?.count === 1 && selection.rows.some((row) => isWithin(control, row));
  if (selection && !(isOnlyOwn && own)) {
    const isElsewhere =
      item &&
      item.by !== 'shape' &&
      reach === 'selection' &&
      !selection.rows.includes(item.element);
    // Pages differ on whether the focus or the selection counts, so the person is shown both.
    if (!isElsewhere || !own) return selection;
    return {
      ...selection,
      count: selection.count + 1,
      names: [...own.names, ...selection.names],
      identity: [own.identity, selection.identity],
    };
  }
  return (
    (item?.by === 'markup' ? own : (pickedRowsNear(control) ?? own)) ??
    openItemNear(control, byHeading)
  );
}

export function subjectOf(control: Element, reach: Extent, byHeading: boolean): Subject {
  const item = itemAround(control);
  const popup = popupAround(control);
  if (!popup)
    return {
      items: itemsAround(control, item, reach, byHeading),
      item,
      origin: control,
      isInPopup: false,
    };

  const opener = openerOf(popup);
  const origin = opener?.origin ?? control;
  const isOwnRow =
    item &&
    (isWithin(popup.element, item.element) || (item.by === 'twin' && popup.kind === 'dialog'));
  if (isOwnRow)
    return { items: oneItem('row', item.element, control), item, origin: control, isInPopup: true };
  if (!opener) {
    const items =
      popup.kind === 'menu' && reach !== 'row'
        ? itemsAround(popup.element, undefined, 'list', true)
        : undefined;
    return { items, origin, isInPopup: true };
  }
  const now = origin.isConnected
    ? itemsAround(origin, itemAround(origin), 'list', true)
    : undefined;
  // A page keeps the row that it opened the popup for, but may look at the selection again.
  const isLive = opener.items?.of === 'selection' && now?.of === 'selection';
  const items = isLive ? now : (opener.items ?? (reach === 'row' ? undefined : now));
  return {
    items: items && { ...items, identity: [items.identity, now?.identity] },
    origin,
    isInPopup: true,
  };
}
