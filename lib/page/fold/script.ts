import type { Author } from '../catch/frame-status';
import { is, isRichText, isTextBox, swallow, takesText, textOf } from '../dom';
import { caughtEvents, type Scripted } from '../kinds/scripted';
import { caughtSubmit } from '../kinds/submit';
import { isCharacter, keyOf } from '../replay/keyboard';
import { copyOf } from '../replay/script';
import { type FieldState, stateOf } from '../restore/field-memory';
import type { FoldContext } from './fold';
import { meaningOf } from './key-meaning';

const isField = (element: Element) =>
  is(element, 'input') || is(element, 'textarea') || is(element, 'select') || isRichText(element);

function themeOf(event: Event, element: Element): Scripted['theme'] {
  if (event.type.startsWith('key')) {
    return takesText(element) && isCharacter(keyOf(event as KeyboardEvent)) ? 'edit' : 'key';
  }
  if (event.type === 'submit') return 'other';
  return /input|change|paste|composition/i.test(event.type) ? 'edit' : 'pointer';
}

/** Folds what an agent's script does, and changes that the browser made before it told of them. */
export class ScriptFold {
  /** The agent whose scripted press is down. Its moves are part of an action. */
  pressedBy: Author | undefined;
  private lastChange: { field: Element; state: FieldState; typed?: string } | undefined;
  private readonly changedNow = new Set<Element>();

  constructor(private readonly context: FoldContext) {}

  /** Returns whether the event is a read, which the page may see. */
  take(event: Event, element: Element, author: Author): boolean {
    const { type } = event;
    const key = type.startsWith('key') && keyOf(event as KeyboardEvent);
    if (key && meaningOf(key, element, false) === 'read') return true;
    const [source] = event.composedPath();
    swallow(event);
    if (type === 'submit' && event.isTrusted) {
      const submitter = (event as SubmitEvent).submitter ?? undefined;
      this.context.hold(
        caughtSubmit(element as HTMLFormElement, 'requestSubmit', submitter),
        author,
        'now',
      );
      return false;
    }
    // The browser's `change` follows its `input`, and is already part of that action.
    if (type === 'change' && event.isTrusted && this.context.isHolding(element)) return false;

    const theme = themeOf(event, element);
    const target = source === document || source === window ? source : element;
    const part: Scripted = { element, target, event: copyOf(event), theme };
    const parts: [Scripted, ...Scripted[]] = [part];
    if (key && type === 'keydown' && this.lastChange) this.lastChange.typed = key.key;
    if (/^(input|change)$/.test(type) && isField(element)) {
      part.change = this.rollBack(element, event as InputEvent);
      if (event.isTrusted && !takesText(element)) {
        parts.push({ ...part, event: new Event('change', { bubbles: true }), change: undefined });
      }
    }
    if (theme === 'pointer' && !/move$|over$/.test(type)) {
      this.pressedBy = /down$|start$|^dragenter$/.test(type) ? author : undefined;
    }
    const isClearing = part.change?.state.text === '' && takesText(element);
    const isUnfinished =
      theme === 'pointer' ? !/click$|menu$|^drop$|^dragend$/.test(type) : isClearing;
    // A box stays ticked for as long as the browser's own click on it is being dispatched.
    const closes = event.isTrusted && type === 'click' ? 'disarm' : 'now';
    this.context.hold(caughtEvents(parts), author, isUnfinished ? 'quiet' : closes);
    return false;
  }

  /** A script is about to write to an editor, which takes in a change of its DOM with no event. */
  catchEditorWrite(field: Element, author: Author | undefined): void {
    if (!author) return;
    const before = field.innerHTML;
    // Queued before the write, so it runs before the editor's own observer.
    queueMicrotask(() => {
      if (field.innerHTML === before) return;
      const change = { state: stateOf(field), redo: this.context.editLog.undo(field) };
      const event = new Event('');
      const caught = caughtEvents([
        { element: field, target: field, event, theme: 'edit', change },
      ]);
      this.context.hold(caught, author, change.state.text ? 'now' : 'quiet');
    });
  }

  private rollBack(field: Element, event: InputEvent): Scripted['change'] {
    const { memory, editLog } = this.context;
    const last =
      this.lastChange?.field === field && this.context.isHolding(field)
        ? this.lastChange
        : undefined;
    const state = stateOf(field);
    if (isRichText(field)) {
      const redo = editLog.undo(field);
      // A later event of the same script finds the editor rolled back.
      const isEcho = textOf(field) === state.text && this.context.isMerging(field);
      return isEcho && event.type === 'change' ? undefined : { state, redo };
    }
    const before = memory.before(field);
    if (!this.changedNow.has(field)) {
      // A later event of the same script finds the field rolled back.
      if (last && !memory.hasChanged(field)) return undefined;
      const added = event.data ?? last?.typed;
      // So does `value += character`, which means to add to what is held.
      if (last && added && isTextBox(field) && state.text === before.text + added) {
        state.text = last.state.text + added;
      }
      this.changedNow.add(field);
      // The script may go on to read the field or add to it, so let it finish first.
      const undo = memory.undoer(field);
      queueMicrotask(() => {
        this.changedNow.delete(field);
        undo();
      });
    }
    this.lastChange = { field, state };
    return { state };
  }
}
