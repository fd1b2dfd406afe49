import type { InputCommand } from '../../model/frame-messages';
import type { Admit, Replay } from '../caught-action';
import { closest, elementAt, focusedElement, isWithin, takesText } from '../dom';
import { pause, waitFor, withDeadline } from '../waiting';
import { type Mapping, mapPoint, type Point, revealInTab } from './frame-chain';
import { stepsNumber } from './keyboard';
import { modifierBits } from './modifiers';
import { type Move, movesTo, shapeOf } from './path';

/** A point that stays on its element when the page scrolls or shifts. */
export interface Spot {
  element: Element;
  /** From the element's top left corner. */
  offset: Point;
}

export interface Press {
  spot: Spot;
  button: number;
  modifiers: string[];
  isTouch: boolean;
  /** The click count of each press: [1, 2] is a double click. */
  counts: number[];
  /** How long the button stays down, where that is long enough to matter. */
  heldMs?: number;
}

const BUTTONS = ['left', 'middle', 'right', 'back', 'forward'];
const BUTTON_BITS = [1, 4, 2, 8, 16];
const ATTEMPTS = 20;
const FRAME_MS = 20;
const LAST_EVENT_MS = 2000;

export function spotAt({ x, y }: Point, element = elementAt(x, y)): Spot {
  const box = element.getBoundingClientRect();
  return { element, offset: { x: x - box.x, y: y - box.y } };
}

function pointOf({ element, offset }: Spot): Point {
  const box = element.getBoundingClientRect();
  return { x: box.x + offset.x, y: box.y + offset.y };
}

/** A point where a press reaches the control, scrolled into view if need be. */
function reachablePoint(spot: Spot, reaches: (hit: Element) => boolean): Point | undefined {
  const find = () => {
    const middles = [...spot.element.getClientRects()].map((box) => ({
      x: box.x + box.width / 2,
      y: box.y + box.height / 2,
    }));
    const isInView = ({ x, y }: Point) => x >= 0 && y >= 0 && x < innerWidth && y < innerHeight;
    return [pointOf(spot), ...middles].find((p) => isInView(p) && reaches(elementAt(p.x, p.y)));
  };
  const point = find();
  if (point) return point;
  spot.element.scrollIntoView({ block: 'center', inline: 'center', behavior: 'instant' });
  return find();
}

function commandsFor(press: Press, map: Mapping) {
  const modifiers = modifierBits(press.modifiers);
  const mouse = (type: string, at: Point, more?: object): InputCommand => ({
    method: 'Input.dispatchMouseEvent',
    params: { type, ...mapPoint(map, at), modifiers, ...more },
  });
  const touch = (type: string, ...points: Point[]): InputCommand => ({
    method: 'Input.dispatchTouchEvent',
    params: { type, touchPoints: points.map((at) => mapPoint(map, at)), modifiers },
  });
  const button = BUTTONS[press.button];
  const held = { button, buttons: BUTTON_BITS[press.button], force: 0.5 };
  const { isTouch } = press;
  return {
    hover: (at: Point) => mouse('mouseMoved', at),
    down: (at: Point, clickCount: number) =>
      isTouch ? touch('touchStart', at) : mouse('mousePressed', at, { ...held, clickCount }),
    move: (at: Point) => (isTouch ? touch('touchMove', at) : mouse('mouseMoved', at, held)),
    up: (at: Point, clickCount: number) =>
      isTouch ? touch('touchEnd') : mouse('mouseReleased', at, { button, clickCount }),
  };
}

const isNear = (event: Event, { x, y }: Point) =>
  Math.hypot((event as MouseEvent).clientX - x, (event as MouseEvent).clientY - y) < 3;

export interface PointerPlan {
  press: Press;
  /** Whether a press on this element works the control that was described. */
  reaches(hit: Element): boolean;
  /** For a drag: where the pointer is released, and how it gets there. */
  drag?: { onto: Spot; moves: Move[] };
  /** A last check, after the page has seen the press. */
  mayClick?(): boolean;
}

/** Presses where the agent pressed. The page sees the press only if it lands on the unchanged control. */
export async function replayPointer(replay: Replay, plan: PointerPlan): Promise<boolean> {
  const { press, reaches, drag } = plan;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    // Nothing tells when an animation has uncovered the control.
    if (attempt) await pause(FRAME_MS, replay.signal);
    const point = reachablePoint(press.spot, reaches);
    const map = point && (await revealInTab(point));
    if (!point || !map) continue;
    const commands = commandsFor(press, map);

    // Chrome routes input between frames by a map that lags behind scrolling, so aim first.
    if (window !== top || !(press.isTouch || press.spot.element.matches(':hover'))) {
      let isAimed = false;
      await replay.send([commands.hover(point)], (event) => {
        isAimed ||= event.type === 'pointermove' && isNear(event, point);
        return undefined;
      });
      if (!isAimed) continue;
    }

    const gesture = admitGesture(replay, plan, point);
    const send = (...burst: InputCommand[]) => replay.send(burst, gesture.admit);
    if (drag || (press.heldMs && press.counts.length === 1)) {
      const moves = movesOf(plan, point);
      let at = point;
      await send(commands.down(point, 1));
      let sentAt = performance.now();
      for (const move of gesture.state() === 'landed' ? moves : []) {
        const left = sentAt + move.afterMs - performance.now();
        if (left > 0) await pause(left, replay.signal);
        sentAt = performance.now();
        const from = at;
        at = { x: point.x + move.x, y: point.y + move.y };
        gesture.carryTo(at);
        const isRelease = move === moves.at(-1) && at.x === from.x && at.y === from.y;
        if (!isRelease) await send(commands.move(at));
      }
      gesture.release();
      await send(commands.up(at, 1));
    } else {
      await send(
        ...press.counts.flatMap((count) => [
          commands.down(point, count),
          commands.up(point, count),
        ]),
      );
    }
    await gesture.finished();
    if (gesture.state() !== 'missed') return gesture.state() === 'landed';
  }
  return false;
}

/** The moves of the replay, from the point of its press. */
function movesOf({ press, drag }: PointerPlan, point: Point): Move[] {
  if (!drag) return [{ x: 0, y: 0, afterMs: press.heldMs ?? 0 }];
  const { element } = press.spot;
  const end = pointOf(drag.onto);
  const isCarrying =
    !!closest(element, '[draggable=true],a[href],img') ||
    !(shapeOf(drag.moves) || closest(element, 'canvas'));
  return movesTo({ x: end.x - point.x, y: end.y - point.y }, drag.moves, isCarrying);
}

function admitGesture(replay: Replay, plan: PointerPlan, point: Point) {
  const { press, reaches, drag, mayClick } = plan;
  const seen = new Map<string, number>();
  // `away`: the press went to another frame. Pressing again could only add to the harm.
  let state: 'away' | 'landed' | 'missed' | 'changed' = 'away';
  let isOpen = false;
  let carriedTo = point;
  let isReleased = false;
  /** An event that, unless the page cancels it, has another still to come. */
  let opener: Event | undefined;
  let onEvent: (() => void) | undefined;

  /** An agent that is not paused has the same pointer, and must neither steer a drag nor end it. */
  function isOfDrag(event: Event): boolean {
    if (/^(touch|drag|pointercancel)/.test(event.type)) return true;
    const mayCome = isReleased || !/up$|click$|^drop$/.test(event.type);
    return mayCome && isNear(event, carriedTo);
  }

  const admit: Admit = (event) => {
    const { type } = event;
    // On Linux a middle click also pastes, which is an action of its own only in a field.
    if (type === 'paste' && press.button === 1 && !takesText(focusedElement())) return 'swallow';
    if (isOpen && !seen.has('mouseup') && stepsNumber(event)) return 'pass';
    if (!/^(pointer|mouse|touch|drag|drop|(dbl|aux)?click|contextmenu)/.test(type))
      return undefined;
    if (type.startsWith('touch') && !press.isTouch) return undefined;
    const isAtStart = type.startsWith('touch') || isNear(event, point);
    const isCarrying = drag && isOpen;
    if (isCarrying && !isOfDrag(event)) return type.endsWith('move') ? 'swallow' : undefined;
    const isRepeatable = /move$|^drag/.test(type);
    const count = (seen.get(type) ?? 0) + 1;
    // Anything else is the agent's own input, arriving at the same time.
    if (!(isAtStart || isCarrying) || (!isRepeatable && count > press.counts.length))
      return undefined;
    seen.set(type, count);
    const isTap = type === 'touchend' && !drag && !seen.has('contextmenu');
    if (isOpen && (isTap || type === 'dragstart')) opener = event;
    onEvent?.();
    if (type === 'pointerdown') {
      const hit = elementAt(point.x, point.y);
      const { element } = press.spot;
      if (count > 1)
        isOpen &&= reaches(hit) || (!element.isConnected && hit.tagName === element.tagName);
      else {
        state = !replay.isUnchanged() ? 'changed' : reaches(hit) ? 'landed' : 'missed';
        isOpen = state === 'landed';
      }
    }
    if (type === 'click' && isOpen && count === 1 && mayClick?.() === false) {
      state = 'changed';
      isOpen = false;
    }
    return isOpen ? 'pass' : 'swallow';
  };
  // The click of a tap and the end of a native drag arrive after the input is acknowledged.
  const isUnfinished = () =>
    opener &&
    !opener.defaultPrevented &&
    !seen.has(opener.type === 'touchend' ? 'click' : 'dragend');
  return {
    admit,
    /** Past the deadline the event is no longer the replay's, and is held like any other. */
    async finished() {
      if (!isUnfinished()) return;
      await waitFor<void>(withDeadline(replay.signal, LAST_EVENT_MS), (resolve) => {
        onEvent = () => isUnfinished() || resolve();
      }).catch(() => {});
    },
    state: () => state,
    carryTo(at: Point) {
      carriedTo = at;
    },
    release() {
      isReleased = true;
    },
  };
}

export const within =
  (outer: Element) =>
  (hit: Element): boolean =>
    isWithin(hit, outer);
