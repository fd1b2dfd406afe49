import { keyOf, type Leaf } from './leaves';
import type { Outline } from './outline';

const MOST_SHAPES = 100;
const MOST_OF_A_SHAPE = 20;
const MOST_VALUES = 200;
/** Says where a poll left off, so it moves on by itself. */
export const POSITION =
  /(cursor|since|after|last\w*|offset|version|rev|revision|state|etag|tick|count(er)?)\]?$/i;
/** A number or a token, and no word or text. */
const FIGURE = /^(?=\S*\d)\S{1,200}$/;
const NAMES_THE_CALL = /^(op(code)?|type|kind|cmd|command|code|action|method|event)$/;

interface Poll {
  /** By name. Undefined for a figure that has been seen to vary. */
  values: Map<string, string | undefined>;
  length?: number;
}

const shapeOf = ({ route, values }: Outline) =>
  JSON.stringify([route, values.map(({ name }) => name)]);

const isFigure = ({ name, text }: Leaf) =>
  FIGURE.test(text) && name !== '[0]' && !NAMES_THE_CALL.test(keyOf(name));

function fits({ values }: Poll, leaf: Leaf): boolean {
  const known = values.get(leaf.name);
  if (POSITION.test(leaf.name) && leaf.text.length < 100) return true;
  return known === undefined ? isFigure(leaf) : known === leaf.text;
}

/** The requests that a tab's pages made while no agent was at work there. */
export class Polls {
  private readonly byShape = new Map<string, Poll[]>();

  learn(outline: Outline): void {
    if (outline.values.length > MOST_VALUES || this.has(outline)) return;
    const shape = shapeOf(outline);
    const known = this.byShape.get(shape) ?? [];
    // What a PUT stores is a change, even when it is a number.
    const mayVary = (poll: Poll, leaf: Leaf) =>
      !/^(PUT|PATCH) /.test(outline.route) &&
      isFigure(leaf) &&
      FIGURE.test(poll.values.get(leaf.name) ?? '');
    const twin = known.find(
      (poll) =>
        poll.length === outline.length &&
        outline.values.every((leaf) => fits(poll, leaf) || mayVary(poll, leaf)),
    );
    if (twin) {
      for (const leaf of outline.values)
        if (!fits(twin, leaf)) twin.values.set(leaf.name, undefined);
      return;
    }
    const values = new Map(outline.values.map(({ name, text }) => [name, text]));
    this.byShape.set(shape, [...known, { values, length: outline.length }].slice(-MOST_OF_A_SHAPE));
    const [oldest = ''] = this.byShape.keys();
    if (this.byShape.size > MOST_SHAPES) this.byShape.delete(oldest);
  }

  has(outline: Outline): boolean {
    const isIt = (poll: Poll) =>
      poll.length === outline.length && outline.values.every((leaf) => fits(poll, leaf));
    return this.byShape.get(shapeOf(outline))?.some(isIt) ?? false;
  }
}
