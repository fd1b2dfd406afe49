import type { Author } from '../catch/frame-status';
import type { CaughtAction } from '../caught-action';
import { controlAround } from '../describe/target';
import { hide, isWithin, matches, swallow, takesText } from '../dom';
import { caughtDrag, caughtDrop } from '../kinds/drag';
import { caughtPress } from '../kinds/hold';
import { focus } from '../replay/keyboard';
import { modifiersOf } from '../replay/modifiers';
import { leavesPress, type Move, shapeOf } from '../replay/path';
import { type Press, spotAt } from '../replay/pointer';
import { cargoOf } from '../replay/script';
import type { FoldContext } from './fold';

const BUTTONS = 'button,summary,input:is([type=button],[type=submit],[type=checkbox],[type=radio])';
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

/** A button that is down. */
interface Down {
  press: Press;
  author: Author;
  pressed: PointerEvent;
  moves: Move[];
  movedAt: number;
}

function noteMove(down: Down, { clientX, clientY, timeStamp }: PointerEvent): void {
  const { pressed, movedAt } = down;
  const [x, y] = [clientX - pressed.clientX, clientY - pressed.clientY];
  down.moves.push({ x, y, afterMs: timeStamp - movedAt });
  down.movedAt = timeStamp;
}

function caughtGesture({ press, pressed, moves }: Down, release: PointerEvent): CaughtAction {
  // A pointer that comes back to a button presses it.
  const isClick =
    !leavesPress(moves) ||
    (shapeOf(moves) === 'returning' && matches(controlAround(press.spot.element), BUTTONS));
  return isClick
    ? caughtPress(press, release.timeStamp - pressed.timeStamp)
    : caughtDrag(press, spotAt({ x: release.clientX, y: release.clientY }), moves);
}

/** Folds an agent's trusted pointer events into clicks and drags. */
export class PointerFold {
  private down: Down | undefined;
  private isScrolling = false;

  constructor(private readonly context: FoldContext) {}

  /** The agent whose button is down. Its moves are part of an action, where other moves only hover. */
  get pressedBy(): Author | undefined {
    return this.down?.author;
  }

  /** Whether this event, once taken, began to scroll the page. */
  scrolls({ type }: Event): boolean {
    return type === 'pointercancel' || (type === 'pointerdown' && this.isScrolling);
  }

  take(event: Event, target: Element, author: Author): void {
    const pointer = event as PointerEvent;
    const { type } = pointer;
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
    // The person's own pointer may be moving too, with no button down.
    if (type === 'pointermove' && down && pointer.buttons) {
      const coalesced = pointer.getCoalescedEvents?.() ?? [];
      for (const move of coalesced.length ? coalesced : [pointer]) noteMove(down, move);
    }
    if (type === 'pointerup' && down) {
      noteMove(down, pointer);
      const caught = caughtGesture(down, pointer);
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
    this.down = this.isScrolling
      ? undefined
      : { press, author, pressed: event, moves: [], movedAt: event.timeStamp };
  }
}
