import type { InputRole } from './roles';

/**
 * | From | When | To |
 * |---|---|---|
 * | `none` | An action is rejected | `untold` |
 * | `untold` | A gesture begins, which assumed the rejected one | `dropping` |
 * | `untold` | A command carries the rejection | `none` |
 * | `dropping` | The gesture ends, or another begins once the client has been told | `untold` or `none` |
 */
type State =
  | { is: 'none'; rejection?: undefined }
  | { is: 'untold'; rejection: string }
  | { is: 'dropping'; rejection?: string };

const resting = (rejection?: string): State =>
  rejection === undefined ? { is: 'none' } : { is: 'untold', rejection };

/** A rejection that waits for a command on which an error leaves no button or key stuck in the client. */
export class UntoldRejection {
  private state: State = { is: 'none' };

  get exists(): boolean {
    return this.state.rejection !== undefined;
  }

  get isDropping(): boolean {
    return this.state.is === 'dropping';
  }

  /** The earliest is kept, since the later ones follow from it. */
  add(rejection: string | undefined): void {
    this.set(this.state.rejection ?? rejection);
  }

  take(): string | undefined {
    const { rejection } = this.state;
    this.set(undefined);
    return rejection;
  }

  /** The second press of a double click goes the way of the first. */
  beginGesture(repeatsPress: boolean): void {
    if (this.exists) this.dropGesture();
    else if (!repeatsPress) this.state = { is: 'none' };
  }

  /** The page must see nothing more of the gesture that is under way. */
  dropGesture(): void {
    this.state = { is: 'dropping', rejection: this.state.rejection };
  }

  /** Whether this command is dropped. Modifiers pass, or the page would keep one down. */
  drops(role: InputRole): boolean {
    if (!this.isDropping || role.startsWith('modifier')) return false;
    if (role === 'key-up' || role === 'whole' || role === 'character')
      this.state = resting(this.state.rejection);
    return true;
  }

  private set(rejection: string | undefined): void {
    this.state = this.isDropping ? { is: 'dropping', rejection } : resting(rejection);
  }
}
