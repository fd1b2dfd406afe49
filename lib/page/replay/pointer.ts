import type { InputCommand } from '../../model/frame-messages';
import { type Admit, pause, type Replay } from '../caught-action';
import { elementAt, focusedElement, isWithin, takesText } from '../dom';
import { type Mapping, mapPoint, type Point, revealInTab } from './frame-chain';
import { stepsNumber } from './keyboard';
import { modifierBits } from './modifiers';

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
}

const BUTTONS = ['left', 'middle', 'right', 'back', 'forward'];
const BUTTON_BITS = [1, 4, 2, 8, 16];
const ATTEMPTS = 20;
const FRAME_MS = 20;
const DRAG_MOVES = 12;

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
  /** Where the pointer is released, for a drag. */
  onto?: Spot;
  /** A last check, after the page has seen the press. */
  mayClick?(): boolean;
}

/** Presses where the agent pressed. The page sees the press only if it lands on the unchanged control. */
export async function replayPointer(replay: Replay, plan: PointerPlan): Promise<boolean> {
  const { press, reaches, onto } = plan;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    if (attempt) await pause(FRAME_MS);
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
    const burst = press.counts.flatMap((count) => [
      commands.down(point, count),
      commands.up(point, count),
    ]);
    if (onto) {
      const end = pointOf(onto);
      const path = Array.from({ length: DRAG_MOVES }, (_, i) => ({
        x: point.x + ((end.x - point.x) * (i + 1)) / DRAG_MOVES,
        y: point.y + ((end.y - point.y) * (i + 1)) / DRAG_MOVES,
      }));
      await replay.send([commands.down(point, 1)], gesture.admit);
      if (gesture.state() !== 'landed') await replay.send([commands.up(point, 1)], gesture.admit);
      else {
        // Libraries for dragging look at the pointer once a frame, or on a timer.
        for (const at of [...path, end, end]) {
          gesture.carryTo(at);
          await replay.send([commands.move(at)], gesture.admit);
          await pause(FRAME_MS);
        }
        gesture.release();
        await replay.send([commands.up(end, 1)], gesture.admit);
      }
    } else await replay.send(burst, gesture.admit);
    for (let waited = 0; gesture.isUnfinished() && waited < ATTEMPTS; waited++)
      await pause(FRAME_MS);
    if (gesture.state() !== 'missed') return gesture.state() === 'landed';
  }
  return false;
}

function admitGesture(replay: Replay, plan: PointerPlan, point: Point) {
  const { press, reaches, onto, mayClick } = plan;
  const seen = new Map<string, number>();
  // `away`: the press went to another frame. Pressing again could only add to the harm.
  let state: 'away' | 'landed' | 'missed' | 'changed' = 'away';
  let isOpen = false;
  let carriedTo = point;
  let isReleased = false;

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
    const isCarrying = onto && isOpen;
    if (isCarrying && !isOfDrag(event)) return type.endsWith('move') ? 'swallow' : undefined;
    const isRepeatable = /move$|^drag/.test(type);
    const count = (seen.get(type) ?? 0) + 1;
    // Anything else is the agent's own input, arriving at the same time.
    if (!(isAtStart || isCarrying) || (!isRepeatable && count > press.counts.length))
      return undefined;
    seen.set(type, count);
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
    seen.has('dragstart')
      ? !seen.has('dragend')
      : isOpen && press.isTouch && !onto && !seen.has('click');
  return {
    admit,
    isUnfinished,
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
