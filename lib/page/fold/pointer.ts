import type { Author } from '../catch/frame-status';
import { controlAround } from '../describe/target';
import { hide, isWithin, matches, swallow, takesText } from '../dom';
import { caughtClick } from '../kinds/click';
import { caughtDrag, caughtDrop } from '../kinds/drag';
import { focus } from '../replay/keyboard';
import { modifiersOf } from '../replay/modifiers';
import { type Press, spotAt } from '../replay/pointer';
import { cargoOf } from '../replay/script';
import type { FoldContext } from './fold';

/** A release further than this from the press ends a drag. */
const DRAG_PX = 5;

const DATE_FIELDS = 'input:is([type^=date],[type=time],[type=month],[type=week])';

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

  /** The agent whose button is down. Its moves are part of an action, where other moves only hover. */
  get pressedBy(): Author | undefined {
    return this.down?.author;
  }

  take(event: Event, target: Element, author: Author): void {
    const pointer = event as PointerEvent;
    const { type, clientX: x, clientY: y } = pointer;
    if (type === 'pointerdown') this.press(pointer, target, author);
    const { down } = this;

    // An agent that cannot be paused types next, and its keys need the focus to be in the field.
    const control =
      type === 'mousedown' &&
      author.session === undefined &&
      !pointer.button &&
      controlAround(target);
    const field = control && (takesText(control) || matches(control, DATE_FIELDS)) && control;
    // A label would pass the focus on only with its click, and a spin button would step the number.
    const placesCaret = field && isWithin(target, field) && !matches(field, '[type=number]');
    if (this.isScrolling || placesCaret) hide(event);
    else swallow(event);
    if (field && !placesCaret) focus(field);

    if (type === 'drop') {
      this.context.hold(
        caughtDrop(target, cargoOf((event as DragEvent).dataTransfer)),
        author,
        'now',
      );
    }
    if (type === 'mousedown' && down) down.press.counts = [pointer.detail || 1];
    if (type === 'pointerup' && down) {
      const isDrag = Math.hypot(x - down.x, y - down.y) > DRAG_PX;
      const caught = isDrag ? caughtDrag(down.press, spotAt({ x, y })) : caughtClick(down.press);
      this.context.hold(caught, down.author, down.author.session === undefined ? 'now' : 'disarm');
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
