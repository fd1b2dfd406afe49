// What one input command is to the gate.

import type { CdpSession } from '../cdp/chrome';
import { type Command, numberIn, type Reply, stringIn } from '../cdp/command';
import type { Adapter } from '../clients/adapter';

export interface Input {
  command: Command;
  adapter: Adapter;
  /** The client's CDP session, on which the command's node and object ids mean something. */
  via: { cdpSession: CdpSession; targetId: string };
  forward(): Promise<Reply>;
}

export type InputRole =
  /** A hover or a wheel. It never makes an action. */
  | 'passive'
  | 'press'
  | 'move'
  | 'release'
  | 'modifier-down'
  | 'modifier-up'
  | 'key-down'
  | 'key-up'
  /** One character, which clients insert as text in the middle of typing key by key. */
  | 'character'
  /** An action in one command. */
  | 'whole';

const MODIFIERS = new Set(['Alt', 'AltGraph', 'Control', 'Meta', 'Shift']);

const POINTER_ROLES: Record<string, InputRole> = {
  mousePressed: 'press',
  touchStart: 'press',
  mouseReleased: 'release',
  touchEnd: 'release',
  touchCancel: 'release',
  touchMove: 'move',
  dragEnter: 'move',
  dragOver: 'move',
  dragCancel: 'move',
  mouseWheel: 'passive',
};

export function roleOf({ method, params }: Command, { typesByText }: Adapter): InputRole {
  const type = stringIn(params, 'type') ?? '';
  if (method === 'Input.dispatchKeyEvent') {
    // A key called Shift that carries text still types it.
    const isModifier = MODIFIERS.has(stringIn(params, 'key') ?? '') && !params.text;
    if (type === 'keyUp') return isModifier ? 'modifier-up' : 'key-up';
    return isModifier ? 'modifier-down' : 'key-down';
  }
  if (method === 'Input.insertText') {
    return (typesByText ? /^.$/u : /^[^\p{ASCII}]$/u).test(stringIn(params, 'text') ?? '')
      ? 'character'
      : 'whole';
  }
  if (!/^Input\.(dispatch|emulate)/.test(method)) return 'whole';
  if (type !== 'mouseMoved') return POINTER_ROLES[type] ?? 'whole';
  const isHover = !numberIn(params, 'buttons') && (params.button ?? 'none') === 'none';
  return isHover ? 'passive' : 'move';
}

export const isKey = (role: InputRole): boolean => /^(key|modifier|character)/.test(role);

/** Whether an action can begin with it. */
export const begins = (role: InputRole): boolean =>
  role === 'press' || role === 'key-down' || role === 'character' || role === 'whole';
