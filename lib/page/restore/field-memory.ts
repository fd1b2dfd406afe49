import type { Author } from '../catch/frame-status';
import { notePassword } from '../describe/field';
import { is, isRichText, isTextBox, rootOf, textOf } from '../dom';
import { noteAgentWrite } from '../stakes/changes';

/** What a field holds. */
export interface FieldState {
  text: string;
  checked?: boolean;
  options?: HTMLOptionElement[];
  files?: File[];
}

/** An agent's script that sets a field. */
export interface Writer {
  author: Author;
  /** It does so itself, rather than through a function of the page. */
  isDirect: boolean;
}

/** How long a change that an agent's script made silently may still be followed by its typing. */
const SILENT_CHANGE_MS = 2000;

export function stateOf(field: Element): FieldState {
  const text = textOf(field);
  if (is(field, 'select')) return { text, options: [...field.selectedOptions] };
  const { type, checked, files } = field as HTMLInputElement;
  if (files) return { text, files: [...files] };
  return /^(checkbox|radio)$/.test(type) ? { text, checked } : { text };
}

export const gistOf = ({ text, checked, files, options }: FieldState) =>
  `${[text, checked, files?.map(({ name, size }) => name + size), options?.map(({ index }) => index)]}`;

function initialStateOf(field: Element): FieldState {
  const state = stateOf(field);
  if (is(field, 'select')) {
    const options = [...field.options].filter((option) => option.defaultSelected);
    return {
      ...state,
      options: options.length || field.multiple ? options : [...field.options].slice(0, 1),
    };
  }
  if (state.files) return { text: '', files: [] };
  const { defaultValue, defaultChecked } = field as HTMLInputElement;
  return state.checked === undefined
    ? { text: defaultValue ?? '' }
    : { ...state, checked: defaultChecked };
}

export function applyState(field: Element, { text, checked, options, files }: FieldState): void {
  const input = field as HTMLInputElement;
  if (options) {
    for (const option of (field as HTMLSelectElement).options)
      option.selected = options.includes(option);
  } else if (files) input.files = transferOf(files).files;
  else if (checked !== undefined) input.checked = checked;
  else if (input.value !== text) input.value = text;
}

/** Whether the later state is the earlier one, or its text with more typed after it. */
export function growsFrom(earlier: FieldState, later: FieldState): boolean {
  return 'checked' in later || later.files || later.options
    ? gistOf(earlier) === gistOf(later)
    : later.text.startsWith(earlier.text);
}

/** Checking one radio button unchecks the others, with no event. */
function groupOf(field: Element): Element[] {
  if (!is(field, 'input') || field.type !== 'radio' || !field.name) return [field];
  const radios = (rootOf(field) as ParentNode).querySelectorAll<HTMLInputElement>('[type=radio]');
  return [...radios].filter(({ name, form }) => name === field.name && form === field.form);
}

export function transferOf(files: File[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer;
}

/** Remembers what fields held before an agent's script changed them, which raises no event. */
export class FieldMemory {
  private readonly known = new WeakMap<Element, FieldState>();
  private readonly writtenAt = new WeakMap<Element, number>();
  private readonly writing = new Map<Element, Writer | undefined>();
  private start: { field: Element; text: string; at: number } | undefined;

  before(field: Element): FieldState {
    return this.known.get(field) ?? initialStateOf(field);
  }

  /** What the field holds now is the page's or the person's doing, or was allowed. */
  accept(field: Element): void {
    for (const each of groupOf(field)) this.learn(each);
  }

  /** Gives a function that puts back what the field held before. */
  undoer(field: Element): () => void {
    return this.restorer(field, (each) => this.before(each));
  }

  /** Gives a function that puts back what the field holds now. */
  snapshot(field: Element): () => void {
    return this.restorer(field, stateOf);
  }

  private restorer(field: Element, read: (field: Element) => FieldState): () => void {
    const befores = groupOf(field).map((each) => [each, read(each)] as const);
    return () => {
      for (const [each, before] of befores) applyState(each, before);
      this.accept(field);
    };
  }

  hasChanged(field: Element): boolean {
    return gistOf(this.before(field)) !== gistOf(stateOf(field));
  }

  forget(field: Element): void {
    this.known.delete(field);
  }

  /** A script in the main world is about to change the field. `isHeld`: so is an action. */
  noteWrite(field: Element, whose: () => Writer | undefined, isHeld: boolean): Writer | undefined {
    if (this.writing.has(field)) return this.writing.get(field);
    const byAgent = whose();
    this.writing.set(field, byAgent);
    if (byAgent) {
      noteAgentWrite(field);
      this.accept(field);
      this.writtenAt.set(field, performance.now());
    }
    queueMicrotask(() => {
      this.writing.delete(field);
      const text = textOf(field);
      if (!byAgent) this.accept(field);
      else if (isHeld && isTextBox(field) && !(text && this.hasChanged(field))) {
        this.undoer(field)();
        this.start = { field, text, at: performance.now() };
      }
    });
    return byAgent;
  }

  /**
   * Before it types, Puppeteer empties a field, or writes back the part that is already right. If a
   * held action changes the field in between, the typing still has to start from that text.
   */
  takeStart(field: Element): string | undefined {
    const { start } = this;
    this.start = undefined;
    return start?.field === field && performance.now() - start.at < SILENT_CHANGE_MS
      ? start.text
      : undefined;
  }

  /** Catches up with the changes that nothing announced. */
  sweep(root: ParentNode): void {
    for (const field of root.querySelectorAll('input,textarea,select')) {
      if (!this.isFreshlyWritten(field)) this.learn(field);
    }
  }

  /** Puts back what a client emptied the field of before typing. Says whether it had. */
  undoClearing(field: Element): boolean {
    const before = this.before(field);
    const wasCleared = this.isFreshlyWritten(field) || before.text;
    if (textOf(field) || !wasCleared) return false;
    this.undoer(field)();
    return true;
  }

  private learn(field: Element): void {
    notePassword(field);
    this.writtenAt.delete(field);
    if (isRichText(field)) this.known.delete(field);
    else this.known.set(field, stateOf(field));
  }

  private isFreshlyWritten(field: Element): boolean {
    return performance.now() - (this.writtenAt.get(field) ?? -SILENT_CHANGE_MS) < SILENT_CHANGE_MS;
  }
}
