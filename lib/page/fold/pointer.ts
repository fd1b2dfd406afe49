import { controlAround } from '../describe/target';
import { hide, swallow, takesText } from '../dom';
import { clickStep } from '../kinds/click';
import { dragStep, dropStep } from '../kinds/drag';
import { modifiersOf } from '../replay/modifiers';
import { type Press, spotAt } from '../replay/pointer';
import { cargoOf } from '../replay/script';
import type { Author } from '../standing';
import type { FoldContext } from './fold';

/** A release further than this from the press ends a drag. */
const DRAG_PX = 5;

function isOnScrollbar({ clientX, clientY }: MouseEvent, element: Element): boolean {
  if (element === document.documentElement) {
    const { clientWidth, clientHeight } = document.scrollingElement ?? element;
    return clientX >= clientWidth || clientY >= clientHeight;
  }
  const box = element.getBoundingClientRect();
  const { clientWidth, clientHeight, clientLeft, clientTop } = element;
  if (!clientWidth || !/auto|scroll/.test(getComputedStyle(element).overflow)) return false;
  return (
    (element.scrollHeight > clientHeight && clientX - box.x >= clientLeft + clientWidth) ||
    (element.scrollWidth > clientWidth && clientY - box.y >= clientTop + clientHeight)
  );
}

/** Folds an agent's trusted pointer events into clicks and drags. */
export class PointerFold {
  private down: { press: Press; x: number; y: number; author: Author } | undefined;
  private isScrolling = false;

  constructor(private readonly context: FoldContext) {}

  /** The agent whose button is down. Its moves are part of a step, where other moves only hover. */
  get pressedBy(): Author | undefined {
    return this.down?.author;
  }

  take(event: Event, target: Element, author: Author): void {
    const pointer = event as PointerEvent;
    const { type, clientX: x, clientY: y } = pointer;
    if (type === 'pointerdown') this.press(pointer, target, author);
    const { down } = this;

    // An agent that cannot be paused types next, and its keys need the focus to be in the field.
    const movesFocus = author.session === undefined && takesText(controlAround(target));
    if (this.isScrolling || (type === 'mousedown' && movesFocus && !pointer.button)) hide(event);
    else swallow(event);

    if (type === 'drop') {
      this.context.hold(
        dropStep(target, cargoOf((event as DragEvent).dataTransfer)),
        author,
        'now',
      );
    }
    if (type === 'mousedown' && down) down.press.counts = [pointer.detail || 1];
    if (type === 'pointerup' && down) {
      const isDrag = Math.hypot(x - down.x, y - down.y) > DRAG_PX;
      const step = isDrag ? dragStep(down.press, spotAt({ x, y })) : clickStep(down.press);
      this.context.hold(step, down.author, down.author.session === undefined ? 'now' : 'disarm');
    }
    // A touch that turns into scrolling is cancelled.
    if (type === 'pointerup' || type === 'pointercancel') this.down = undefined;
  }

  private press(event: PointerEvent, target: Element, author: Author): void {
    const { clientX: x, clientY: y, button } = event;
    this.isScrolling = isOnScrollbar(event, target);
    const press = {
      spot: spotAt({ x, y }, target),
      button,
      modifiers: modifiersOf(event),
      isTouch: event.pointerType === 'touch',
      counts: [1],
    };
    this.down = this.isScrolling ? undefined : { press, x, y, author };
  }
}
