/** In the order of CDP's bits. */
const NAMES = ['Alt', 'Control', 'Meta', 'Shift'];

export const modifiersOf = (event: MouseEvent | KeyboardEvent): string[] =>
  NAMES.filter((name) => event.getModifierState?.(name));

export const modifierBits = (modifiers: string[]): number =>
  modifiers.reduce((bits, name) => bits | (1 << NAMES.indexOf(name)), 0);
