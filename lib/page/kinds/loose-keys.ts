import { maskOf } from '../../model/secrets';
import type { CaughtAction } from '../caught-action';
import { focusedElement, takesText } from '../dom';
import { isCharacter, type Key } from '../replay/keyboard';
import { caughtKeys } from './key';
import { caughtTyping } from './type';

/**
 * Keys that came while an earlier action was held, and landed on no field. That action may well move the
 * focus into one, so they get their target at their turn. Until then they could be a password.
 */
export function caughtLooseKeys(
  element: Element,
  keys: [Key, ...Key[]],
): CaughtAction & { keys: Key[] } {
  const here = caughtKeys(element, keys);
  const isText = keys.every(isCharacter);
  return {
    ...here,
    describe() {
      const { deed, values } = here.describe();
      const hidden =
        deed.kind === 'key' && isText
          ? { ...deed, keys: [maskOf(keys.map(({ key }) => key).join(''))] }
          : deed;
      return { deed: hidden, values };
    },
    merge(next: CaughtAction & { keys?: Key[] }) {
      const joins = isText ? next.keys?.every(isCharacter) : next.keys && here.merge?.(next);
      return joins && next.element === element
        ? caughtLooseKeys(element, [...keys, ...(next.keys ?? [])])
        : undefined;
    },
    atTurn() {
      const field = focusedElement();
      if (isText && takesText(field))
        return caughtTyping({ field, caret: 'kept', edits: keys, enters: [] });
      return element === document.body ? caughtKeys(field, keys) : here;
    },
  };
}
