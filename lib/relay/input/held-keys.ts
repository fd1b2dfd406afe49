import type { Adapter } from '../clients/adapter';
import { type InputRole, isKey } from './roles';

/** The keys that a client believes are down. */
export class HeldKeys {
  private readonly modifiers = new Set<string>();
  private lastDown: string | undefined;

  /** Returns whether this is the release of the key that was pressed just before. */
  note(role: InputRole, key: string): boolean {
    const endsPress = role === 'key-up' && key === this.lastDown;
    if (isKey(role)) this.lastDown = role === 'key-down' ? key : undefined;
    if (role === 'modifier-down') this.modifiers.add(key);
    if (role === 'modifier-up') this.modifiers.delete(key);
    return endsPress;
  }

  /** Whether an error on these commands leaves the client's own idea of mouse and keys in order. */
  mayFail(roles: InputRole[], { failsOn }: Pick<Adapter, 'failsOn'>): boolean {
    if (this.modifiers.size) return false;
    const last = roles.findLast((role) => role !== 'move');
    if (last === 'release') return failsOn === 'release' || roles.includes('press');
    if (last === 'press') return failsOn === 'press';
    return last !== undefined && last !== 'key-down' && last !== 'modifier-down';
  }
}
