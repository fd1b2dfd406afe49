// On macOS a key edits only through the commands that a client sends with it. A page cannot see
// those, so the relay gives them back to the key's replay.

import type { InputCommand } from '../../model/frame-messages';
import { stringsIn } from '../../model/plain-data';
import { type Command, numberIn, type Params, stringIn } from '../cdp/command';

const [ALT, CONTROL, META] = [1, 2, 4];

/** A card works out what these keys do to a text, so they may do nothing else. */
const USUAL: Record<string, RegExp> = {
  Backspace: /^deleteBackward$/i,
  Delete: /^deleteForward$/i,
  ArrowLeft: /^moveLeft(AndModifySelection)?$/i,
  ArrowRight: /^moveRight(AndModifySelection)?$/i,
  Home: /^(scroll|move)ToBeginningOf/i,
  End: /^(scroll|move)ToEndOf/i,
  Tab: /^insert(Back)?tab$/i,
};

const chordOf = (params: Params) => `${numberIn(params, 'modifiers') ?? 0} ${params.key}`;

const isKeyDown = ({ method, params }: Pick<Command, 'method' | 'params'>) =>
  method === 'Input.dispatchKeyEvent' && /^(rawKeyDown|keyDown)$/.test(`${params.type}`);

function fitsKey(params: Params, command: string): boolean {
  const key = stringIn(params, 'key') ?? '';
  const bits = numberIn(params, 'modifiers') ?? 0;
  const isShortcut = Boolean(bits & META) || Boolean(bits & CONTROL) !== Boolean(bits & ALT);
  if (isShortcut) return !/^a$/i.test(key) || /^selectAll$/i.test(command);
  return Object.hasOwn(USUAL, key) ? Boolean(USUAL[key]?.test(command)) : [...key].length > 1;
}

/** The commands that each key of a tab last came with. */
export class EditingCommands {
  private readonly byChord = new Map<string, string[]>();

  note(command: Pick<Command, 'method' | 'params'>): void {
    if (!isKeyDown(command)) return;
    const { params } = command;
    const commands = stringsIn(params.commands).filter((each) => fitsKey(params, each));
    if (commands.length) this.byChord.set(chordOf(params), commands);
    else this.byChord.delete(chordOf(params));
  }

  /** The parameters with which to replay this input. */
  paramsOf(input: InputCommand): Params {
    const commands = isKeyDown(input) && this.byChord.get(chordOf(input.params));
    return commands ? { ...input.params, commands } : input.params;
  }
}
