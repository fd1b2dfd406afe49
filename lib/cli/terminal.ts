import { styleText } from 'node:util';
import { visibleText } from '../model/visible-text';

export type Colour = Parameters<typeof styleText>[0];

export const paint = (colour: Colour, text: string): string =>
  process.stdout.isTTY && process.stdout.hasColors() ? styleText(colour, text) : text;

/** On stderr, which leaves stdout to JSON Lines and to protocols. */
export function warn(message: string): void {
  console.error(`countersign: ${message.split('\n').map(visibleText).join('\n')}`);
}
