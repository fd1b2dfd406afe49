import type { Author } from '../catch/frame-status';
import type { CaughtAction } from '../caught-action';
import { controlAround } from '../describe/target';
import { hide, is, isRichText, isTextBox, matches, swallow, takesText, textOf } from '../dom';
import { caughtEvents, type Scripted } from '../kinds/scripted';
import { caughtSubmit } from '../kinds/submit';
import { isCharacter, keyOf } from '../replay/keyboard';
import { copyOf } from '../replay/script';
import { type FieldState, stateOf, type Writer } from '../restore/field-memory';
import type { FoldContext } from './fold';
import { meaningOf } from './key-meaning';
import type { Closes } from './merger';
import { ScriptRun } from './script-run';

const isField = (element: Element) =>
  is(element, 'input') || is(element, 'textarea') || is(element, 'select') || isRichText(element);

const isTickable = (element: Element): element is HTMLInputElement =>
  matches(element, 'input:is([type=checkbox],[type=radio]):enabled');

function toggle(box: HTMLInputElement): void {
  box.checked = box.type === 'radio' || !box.checked;
}

/** An edit that the page is told of by no event. */
const caughtSilentEdit = (field: Element, change: Scripted['change']) =>
  caughtEvents([{ element: field, target: field, event: new Event(''), theme: 'edit', change }]);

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
  private running: ScriptRun | undefined;
  /** The box that the browser is ticking for a held click. */
  private ticking: Element | undefined;

  constructor(private readonly context: FoldContext) {}

  /** Whether the browser is telling of a tick that will be taken back. */
  isEcho({ type, isTrusted }: Event, element: Element): boolean {
    return isTrusted && element === this.ticking && /^(input|change)$/.test(type);
  }

  hold(caught: CaughtAction, author: Author, closes: Closes): void {
    this.context.hold(this.run().step(caught, author), author, closes);
  }

  /** Returns whether the event is a read, which the page may see. */
  take(event: Event, element: Element, author: Author): boolean {
    const { type } = event;
    const key = type.startsWith('key') && keyOf(event as KeyboardEvent);
    if (key && meaningOf(key, element, false) === 'read') return true;
    const [source] = event.composedPath();
    this.ticking = undefined;
    if (type === 'click' && !event.isTrusted && 'clientX' in event) this.takeClick(event, element);
    else swallow(event);
    if (type === 'submit' && event.isTrusted) {
      const submitter = (event as SubmitEvent).submitter ?? undefined;
      this.hold(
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
    this.hold(caughtEvents(parts), author, isUnfinished ? 'quiet' : closes);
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
      const closes = change.state.text ? 'now' : 'quiet';
      this.context.hold(caughtSilentEdit(field, change), author, closes);
    });
  }

  /** A script is about to set a field, which raises no event. */
  catchWrite(field: Element, whose: () => Writer | undefined): void {
    const { context } = this;
    const writer = context.memory.noteWrite(field, whose, context.isHolding(field));
    if (writer) this.run().noteWrite(field, writer, context.isBusy());
  }

  private run(): ScriptRun {
    if (this.running) return this.running;
    const run = new ScriptRun(this.context.memory);
    this.running = run;
    // Queued before the script's actions are held, so the page is put back before they are described.
    queueMicrotask(() => {
      this.running = undefined;
      this.ticking = undefined;
      // That is how clients fill a field with nothing. If typing follows, the two are one action.
      for (const [field, author] of run.emptied()) {
        run.takeEdit(field);
        this.context.hold(caughtSilentEdit(field, { state: stateOf(field) }), author, 'quiet');
      }
      run.end();
    });
    return run;
  }

  /** The script may go on to read the box that it clicked, so that stays ticked until it ends. */
  private takeClick(click: Event, element: Element): void {
    const { memory } = this.context;
    const box = controlAround(element);
    if (!isTickable(box)) swallow(click);
    else if (box !== element) {
      swallow(click);
      this.run().undoLater(box, memory.snapshot(box));
      toggle(box);
    } else {
      // The browser has ticked it already, and would untick it if the click were cancelled.
      hide(click);
      this.ticking = box;
      toggle(box);
      this.run().undoLater(box, box.type === 'radio' ? memory.undoer(box) : memory.snapshot(box));
      toggle(box);
    }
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
    const run = this.run();
    if (!run.hasChanged(field)) {
      // A later event of the same script finds the field rolled back.
      if (last && !memory.hasChanged(field)) return undefined;
      const added = event.data ?? last?.typed;
      // So does `value += character`, which means to add to what is held.
      if (last && added && isTextBox(field) && state.text === before.text + added) {
        state.text = last.state.text + added;
      }
    }
    run.takeEdit(field);
    this.lastChange = { field, state };
    return { state };
  }
}
