// The fields that the agent has worked in, for a Save that lies far from them.

import { purposeOf } from '../describe/field';
import { ancestry, isShown } from './tree';

const REMEMBERED = 50;
/** Kept on the outermost document that can be reached, as the originals are on their fields. */
const TOUCHED = Symbol.for('countersign.touched');

/** Each with the ancestors that it had, the latest last. */
type Touched = Map<Element, Element[]>;

function touchedAround(element: Element): Touched {
  const root = ancestry(element).at(-1) ?? element;
  if (!Reflect.has(root, TOUCHED)) Reflect.set(root, TOUCHED, new Map());
  return Reflect.get(root, TOUCHED);
}

export function noteTouched(field: Element): void {
  if (/^(search|choice|hidden)$/.test(purposeOf(field) ?? 'choice')) return;
  const touched = touchedAround(field);
  touched.delete(field);
  touched.set(field, ancestry(field));
  const [oldest] = touched.keys();
  if (oldest && touched.size > REMEMBERED) touched.delete(oldest);
}

export const lastTouchedField = (control: Element): Element | undefined =>
  [...touchedAround(control).keys()].findLast((field) => field.isConnected && isShown(field));

/** The box by the control whose cells were fields while the agent typed in them, and are text again. */
export function filledBoxAround(control: Element): Element | undefined {
  const gone = [...touchedAround(control)].filter(([field]) => !field.isConnected);
  return ancestry(control)
    .slice(1, 3)
    .find((box) => gone.some(([, line]) => line.slice(0, 8).includes(box)));
}
