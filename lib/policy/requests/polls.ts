import type { Outline } from './outline';

const MOST_POLLS = 100;
const MOST_VALUES = 200;
/** Says where a poll left off, so it moves on by itself. */
export const POSITION =
  /(cursor|since|after|last\w*|offset|version|rev|revision|state|etag|tick|count(er)?)\]?$/i;

interface Poll {
  /** By name. Undefined for a value that has been seen to vary. */
  values: Map<string, string | undefined>;
  length?: number;
}

const shapeOf = ({ route, values }: Outline) =>
  JSON.stringify([route, values.map(({ name }) => name)]);

/** The requests that a tab's pages made while no agent was at work there. */
export class Polls {
  private readonly byShape = new Map<string, Poll[]>();

  learn(outline: Outline): void {
    if (outline.values.length > MOST_VALUES || this.has(outline)) return;
    const shape = shapeOf(outline);
    const known = this.byShape.get(shape) ?? [];
    const twin = known.find(({ length }) => length === outline.length);
    if (twin) {
      for (const { name, text } of outline.values)
        if (twin.values.get(name) !== text) twin.values.set(name, undefined);
      return;
    }
    const values = new Map(outline.values.map(({ name, text }) => [name, text]));
    this.byShape.set(shape, [...known, { values, length: outline.length }].slice(-5));
    const [oldest = ''] = this.byShape.keys();
    if (this.byShape.size > MOST_POLLS) this.byShape.delete(oldest);
  }

  has(outline: Outline): boolean {
    const fits = ({ values, length }: Poll) =>
      length === outline.length &&
      outline.values.every(({ name, text }) => {
        const known = values.get(name);
        return known === undefined || known === text || (POSITION.test(name) && text.length < 100);
      });
    return this.byShape.get(shapeOf(outline))?.some(fits) ?? false;
  }
}
