import type { InputCommand } from '../../model/frame-messages';
import type { Admit, Replay } from '../caught-action';
import { focusedElement } from '../dom';
import { seen } from '../own-events';
import { modifierBits, modifiersOf } from './modifiers';

export interface Key {
  key: string;
  code: string;
  keyCode: number;
  location: number;
  modifiers: string[];
}

/** A key, or text that arrives whole. */
export type Stroke = Key | { text: string; composed?: boolean };

/** Frames swallow this key. Pressing it does nothing but give the page user activation. */
export const IDLE_KEY: Key = { key: 'F24', code: 'F24', keyCode: 135, location: 0, modifiers: [] };
export const ENTER: Key = { key: 'Enter', code: 'Enter', keyCode: 13, location: 0, modifiers: [] };

export function keyOf(event: KeyboardEvent): Key {
  const { key = '', code, keyCode, location } = event;
  return { key, code, keyCode, location, modifiers: modifiersOf(event) };
}

/** AltGr arrives as Control and Alt together. */
export const isShortcut = ({ modifiers }: Key): boolean =>
  modifiers.includes('Meta') || modifiers.includes('Control') !== modifiers.includes('Alt');

export const isCharacter = (key: Key): boolean => [...key.key].length === 1 && !isShortcut(key);

export const isSelectAll = (key: Key): boolean => isShortcut(key) && /^a$/i.test(key.key);

export function keyCommands(stroke: Key): InputCommand[] {
  const { key, code, keyCode, location, modifiers } = stroke;
  const params = {
    key,
    code,
    location,
    windowsVirtualKeyCode: keyCode,
    modifiers: modifierBits(modifiers),
  };
  const text = isCharacter(stroke)
    ? key
    : key === 'Enter' && !isShortcut(stroke)
      ? '\r'
      : undefined;
  // On macOS the key alone does not select.
  const commands = isSelectAll(stroke) ? ['selectAll'] : undefined;
  return [{ type: text ? 'keyDown' : 'rawKeyDown', text, commands }, { type: 'keyUp' }].map(
    (more) => ({
      method: 'Input.dispatchKeyEvent',
      params: { ...params, ...more },
    }),
  );
}

function commandsOf(stroke: Stroke): InputCommand[] {
  if ('key' in stroke) return keyCommands(stroke);
  const { text, composed } = stroke;
  const compose: InputCommand = {
    method: 'Input.imeSetComposition',
    params: { text, selectionStart: text.length, selectionEnd: text.length },
  };
  return [...(composed ? [compose] : []), { method: 'Input.insertText', params: { text } }];
}

export function focus(element: Element): void {
  if (focusedElement() === element && document.hasFocus()) return;
  seen(() => {
    if (window !== top) window.focus();
    if (element === document.body) (focusedElement() as HTMLElement).blur();
    else (element as HTMLElement).focus();
  });
}

/** An arrow key or a spin button writes a number field's whole next value, as if it were typed. */
export const stepsNumber = ({ type }: Event): boolean =>
  type === 'beforeinput' && (focusedElement() as HTMLInputElement).type === 'number';

/** Sends strokes to the focused element. The page sees them only if `mayStart` holds at the first. */
export async function replayStrokes(
  replay: Replay,
  strokes: Stroke[],
  mayStart: () => boolean,
): Promise<boolean> {
  let next = 0;
  let current: Stroke | undefined;
  let isOpen: boolean | undefined;

  const begins = (event: Event, stroke: Stroke) =>
    'key' in stroke
      ? event.type === 'keydown' && (event as KeyboardEvent).key === stroke.key
      : stroke.composed
        ? event.type === 'compositionstart'
        : event.type === 'beforeinput' && isSameText((event as InputEvent).data, stroke.text);

  const continues = (event: Event, stroke: Stroke) => {
    const { key, data } = event as KeyboardEvent & InputEvent;
    if (event.type === 'keydown') return false;
    if (/^key/.test(event.type)) return 'key' in stroke && key === stroke.key;
    if (event.type === 'beforeinput') {
      const own = 'key' in stroke ? stroke.key : stroke.text;
      return !data || data === own || (/^Arrow(Up|Down)$/.test(own) && stepsNumber(event));
    }
    return /^(textInput|input|composition|cut)/.test(event.type);
  };

  const admit: Admit = (event) => {
    const upcoming = strokes[next];
    if (upcoming && begins(event, upcoming)) {
      current = upcoming;
      next++;
      isOpen ??= mayStart();
    } else if (!current || !continues(event, current)) return undefined;
    return isOpen ? 'pass' : 'swallow';
  };

  await replay.send(strokes.flatMap(commandsOf), admit);
  return isOpen === true;
}

/** The browser reports a lone line break with no data. */
const isSameText = (data: string | null, text: string) => (data ?? '\n').trim() === text.trim();
