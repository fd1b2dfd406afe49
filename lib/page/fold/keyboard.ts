import { type Caret, caretOf, markSelection, offsetsOf, wasAllSelectedAnew } from '../caret';
import type { Author } from '../catch/frame-status';
import { purposeOf } from '../describe/field';
import { focusedElement, hide, is, isRichText, swallow, takesText, textOf } from '../dom';
import { caughtKeys } from '../kinds/key';
import { caughtLooseKeys } from '../kinds/loose-keys';
import { caughtEvents } from '../kinds/scripted';
import { caughtTyping, type Edit } from '../kinds/type';
import { unseen } from '../own-events';
import { ENTER, isCharacter, type Key, keyOf } from '../replay/keyboard';
import { BUBBLING, cargoOf, plainTextOf, transferFor } from '../replay/script';
import { applyState } from '../restore/field-memory';
import type { FoldContext } from './fold';
import { type KeyMeaning, leavesPage, MODIFIER, meaningOf } from './key-meaning';
import type { Closes } from './merger';

const keyNamed = (key: string, keyCode: number): Key => ({ ...ENTER, key, code: key, keyCode });

/** Clients that type key by key send some characters as text, or all of them. */
const isOneKey = (text: string) => [...text].length === 1;

/** Folds an agent's trusted keys, text, pastes and compositions into typing and key presses. */
export class KeyboardFold {
  /** What became of each key that is down, so that its later events go the same way. */
  private readonly down = new Map<string, KeyMeaning>();
  private last: { field: Element; isInserted: boolean } | undefined;
  /** Where the last key landed, if it was a character that has yet to find its field. */
  private looseOn: Element | undefined;
  private draft: { caret: Caret; text: string } | undefined;

  private timesLeft = 0;

  constructor(private readonly context: FoldContext) {}

  /** The focus has gone to the browser's own controls, or to another window. */
  noteLeftPage(): void {
    this.timesLeft++;
  }

  /** A swallowed keydown takes its keyup along, whoever seems to send it. */
  owns(event: Event): boolean {
    const meaning = event.type === 'keyup' && this.down.get((event as KeyboardEvent).code);
    return !!meaning && meaning !== 'read';
  }

  /** Returns whether the event is a read, which the page may see. */
  take(event: Event, target: Element, author: Author): boolean {
    const { type } = event;
    if (type === 'keydown') return this.keyDown(event as KeyboardEvent, target, author);
    if (type === 'keyup' || type === 'keypress')
      return this.keyLater(event as KeyboardEvent, target, author);
    if (type.startsWith('composition')) hide(event);
    else swallow(event);
    if (type === 'beforeinput') this.beforeInput(event as InputEvent, target, author);
    if (type === 'paste') this.paste(event as ClipboardEvent, target, author);
    return false;
  }

  /** An input method's edit cannot be cancelled, so it is undone as soon as it is made. */
  undoComposition(field: Element, author: Author): void {
    const { draft } = this;
    const { memory, editLog } = this.context;
    this.draft = undefined;
    unseen(() =>
      isRichText(field) ? editLog.undo(field) : applyState(field, memory.before(field)),
    );
    if (draft)
      this.type(
        field,
        { text: draft.text, composed: true, isDraft: true },
        author,
        'quiet',
        draft.caret,
      );
  }

  private isTyping(field: Element): boolean {
    return this.last?.field === field && this.context.isHolding(field);
  }

  private keyDown(event: KeyboardEvent, target: Element, author: Author): boolean {
    const key = keyOf(event);
    let meaning = meaningOf(key, target, this.isTyping(target));
    // Between words, a space does not mean to scroll.
    if (key.key === ' ' && target === this.looseOn && this.context.isHolding(target))
      meaning = 'act';
    if (meaning === 'read' && this.defer(key, target, author)) meaning = 'deferred';
    this.down.set(key.code, meaning);
    if (meaning === 'read') return true;
    if (author.session === undefined && leavesPage(key) && document.hasFocus()) {
      // Chrome acts on a real key only. If the focus stays, it was an agent's, meant for the page.
      const caught = caughtKeys(target, [key]);
      hide(event);
      const { timesLeft } = this;
      const split = () => (this.timesLeft === timesLeft && document.hasFocus() ? [caught] : []);
      this.context.hold({ ...caught, split }, author, 'quiet');
      return false;
    }
    // Tab has to move the focus at once for an agent that cannot be paused.
    if (
      meaning === 'browser' ||
      (meaning === 'edit' && key.key === 'Tab' && author.session === undefined)
    )
      hide(event);
    else swallow(event);

    if (meaning === 'act') this.press(key, target, author);
    if (meaning === 'edit') {
      // Playwright empties a field with one Delete, and its call should wait for the answer.
      const isWhole = key.key === 'Tab' || (key.key === 'Delete' && !this.isTyping(target));
      this.type(target, key, author, isWhole ? 'now' : 'quiet');
    }
    return false;
  }

  /** A key that moves the caret has to come after the held action that also will. */
  private defer(key: Key, field: Element, author: Author): boolean {
    const { context } = this;
    if (MODIFIER.test(key.key) || key.key === 'Tab' || !takesText(field)) return false;
    const isRead = () => focusedElement() === field && meaningOf(key, field, false) === 'read';
    return (
      context.isHolding(field) &&
      context.follow({ caught: caughtKeys(field, [key]), isRead }, author)
    );
  }

  private keyLater(event: KeyboardEvent, target: Element, author: Author): boolean {
    const key = keyOf(event);
    const isEnter = event.type === 'keypress' && event.charCode === 13;
    const meaning = this.down.get(key.code) ?? meaningOf(key, target, false);
    if (event.type === 'keyup') this.down.delete(key.code);
    if (meaning === 'read' && !isEnter) return true;
    // A character with no keydown goes on to `beforeinput`.
    if (event.type === 'keypress' && meaning !== 'act' && !isEnter) hide(event);
    else swallow(event);
    if (isEnter) this.press(ENTER, target, author);
    return false;
  }

  private press(key: Key, target: Element, author: Author): void {
    const isText = isCharacter(key) && (key.key !== ' ' || target === this.looseOn);
    const isLoose =
      author.session === undefined &&
      this.context.isBusy() &&
      (target === document.body || (isText && !purposeOf(target)));
    this.looseOn = isLoose && isText ? target : undefined;
    const caught = (isLoose ? caughtLooseKeys : caughtKeys)(target, [key]);
    const isForProse = is(target, 'textarea') && target.rows > 1 && target.enterKeyHint !== 'send';
    if (
      key.key === 'Enter' &&
      !key.modifiers.length &&
      isForProse &&
      this.context.isMerging(target)
    ) {
      this.context.hold(
        caughtTyping({ field: target, caret: 'kept', edits: [], enters: [caught] }),
        author,
        'quiet',
      );
    } else
      this.context.hold(
        caught,
        author,
        is(target, 'input') && isCharacter(key) && key.key !== ' ' ? 'quiet' : 'now',
      );
  }

  private beforeInput(event: InputEvent, field: Element, author: Author): void {
    const { inputType } = event;
    const text = event.data ?? event.dataTransfer?.getData('text/plain') ?? '';
    if (!event.cancelable) {
      this.draft = { caret: this.caretFor(field, false), text };
      this.context.memory.accept(field);
    } else if (inputType.startsWith('delete') || (inputType === 'insertText' && !text)) {
      const key = inputType.endsWith('Forward') ? keyNamed('Delete', 46) : keyNamed('Backspace', 8);
      this.type(field, key, author, 'now');
    } else if (/^insert(LineBreak|Paragraph)$/.test(inputType) || text === '\n') {
      if (is(field, 'textarea')) this.type(field, { text: '\n' }, author, 'now');
      else this.press(ENTER, field, author);
    } else if (text) this.type(field, { text }, author, isOneKey(text) ? 'quiet' : 'now');
  }

  private paste({ clipboardData }: ClipboardEvent, field: Element, author: Author): void {
    const pasted = cargoOf(clipboardData);
    if (pasted.files.length || !(isRichText(field) || 'value' in field)) {
      const event = new ClipboardEvent('paste', {
        ...BUBBLING,
        clipboardData: transferFor(pasted),
      });
      this.context.hold(
        caughtEvents([{ element: field, target: field, event, theme: 'other' }]),
        author,
        'now',
      );
    } else this.type(field, { text: plainTextOf(pasted), pasted }, author, 'now');
  }

  private caretFor(field: Element, isWhole: boolean): Caret {
    if (this.context.memory.undoClearing(field)) return 'all';
    if (!this.context.isHolding(field)) return caretOf(field);
    // What is held will move the caret, so only a selection of everything still means something.
    const { length } = textOf(field);
    const isAll = this.isTyping(field)
      ? (wasAllSelectedAnew(field) ?? (isWhole && this.last?.isInserted))
      : length
        ? `${offsetsOf(field, 'kept')}` === `0,${length}`
        : isWhole;
    return isAll ? 'all' : 'kept';
  }

  private type(field: Element, edit: Edit, author: Author, closes: Closes, at?: Caret): void {
    const isInserted = 'text' in edit && !edit.isDraft && !edit.pasted;
    const isWhole = isInserted && [...edit.text].length > 1;
    const start = this.context.memory.takeStart(field);
    const caret = start === undefined ? (at ?? this.caretFor(field, isWhole)) : 'all';
    const edits = start ? [{ text: start }, edit] : [edit];
    markSelection(field);
    this.last = { field, isInserted };
    this.context.hold(caughtTyping({ field, caret, edits, enters: [] }), author, closes);
  }
}
