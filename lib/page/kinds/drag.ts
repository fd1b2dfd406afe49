import { shownValue } from '../../model/secrets';
import { type CaughtAction, checkLength, type Description } from '../caught-action';
import { controlAround, describeTarget } from '../describe/target';
import { is, takesText } from '../dom';
import { seen } from '../own-events';
import { focus } from '../replay/keyboard';
import { type Move, shapeOf } from '../replay/path';
import { type Press, replayPointer, type Spot, within } from '../replay/pointer';
import { BUBBLING, type Cargo, dispatch, plainTextOf, transferFor } from '../replay/script';
import { describeUpload } from './upload';

export function describeDrag(from: Element, onto: Element, cargo?: Cargo): Description {
  if (cargo?.files.length) return describeUpload(onto, cargo.files);
  const text = cargo && (plainTextOf(cargo) || cargo.data[0]?.[1]);
  checkLength('type', text ?? '');
  const deed = {
    kind: 'drag' as const,
    target: describeTarget(controlAround(from)),
    onto: describeTarget(controlAround(onto)),
    text: text ? shownValue(text) : undefined,
  };
  return { deed, values: [deed.onto.name, onto.isConnected, cargo?.data] };
}

export function caughtDrag(press: Press, onto: Spot, moves: Move[]): CaughtAction {
  const { element } = press.spot;
  const path = shapeOf(moves);
  return {
    element,
    describe() {
      const { deed, values } = describeDrag(element, onto.element);
      return {
        deed: deed.kind === 'drag' ? { ...deed, path } : deed,
        values: [values, press.spot.offset, onto.offset, path && moves.map(({ x, y }) => [x, y])],
      };
    },
    run: (replay) =>
      replayPointer(replay, { press, drag: { onto, moves }, reaches: within(element) }),
  };
}

/** The zone saw the drag arrive, and would go on inviting a drop. */
export const leave = (zone: EventTarget) =>
  dispatch(zone, new DragEvent('dragleave', { ...BUBBLING, dataTransfer: new DataTransfer() }));

/** Files or text dropped from outside the page. The browser cannot be made to drop them again. */
export function caughtDrop(zone: Element, cargo: Cargo): CaughtAction {
  return {
    element: zone,
    describe: () => describeDrag(zone, zone, cargo),
    abandon: () => leave(zone),
    async run() {
      const { x, y, width, height } = zone.getBoundingClientRect();
      const dataTransfer = transferFor(cargo);
      const init = { ...BUBBLING, dataTransfer, clientX: x + width / 2, clientY: y + height / 2 };
      for (const type of ['dragenter', 'dragover']) dispatch(zone, new DragEvent(type, init));
      if (!dispatch(zone, new DragEvent('drop', init))) return true;
      if (is(zone, 'input') && zone.files) {
        zone.files = dataTransfer.files;
        for (const type of ['input', 'change']) dispatch(zone, new Event(type, BUBBLING));
      } else if (takesText(zone)) {
        focus(zone);
        seen(() => document.execCommand('insertText', false, plainTextOf(cargo)));
      }
      return true;
    },
  };
}
