import { MASK } from '../../model/secrets';
import type { Step } from '../caught-action';
import { focusedElement, takesText } from '../dom';
import { isCharacter, type Key } from '../replay/keyboard';
import { keyStep } from './key';
import { typeStep } from './type';

/**
 * Keys that came while an earlier step was held, and landed on no field. That step may well move the
 * focus into one, so they get their target at their turn. Until then they could be a password.
 */
export function looseKeysStep(element: Element, keys: [Key, ...Key[]]): Step & { keys: Key[] } {
  const here = keyStep(element, keys);
  const isText = keys.every(isCharacter);
  return {
    ...here,
    describe() {
      const { deed, values } = here.describe();
      const hidden = deed.kind === 'key' && isText ? { ...deed, keys: [MASK] } : deed;
      return { deed: hidden, values };
    },
    merge(next: Step & { keys?: Key[] }) {
      const joins = isText ? next.keys?.every(isCharacter) : next.keys && here.merge?.(next);
      return joins && next.element === element
        ? looseKeysStep(element, [...keys, ...(next.keys ?? [])])
        : undefined;
    },
    atTurn() {
      const field = focusedElement();
      if (isText && takesText(field))
        return typeStep({ field, caret: 'kept', edits: keys, enters: [] });
      return element === document.body ? keyStep(field, keys) : here;
    },
  };
}
