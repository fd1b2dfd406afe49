import { notePassword } from './describe/field';
import { is, isRichText, textOf } from './dom';

/** What a field holds. */
export interface FieldState {
  text: string;
  checked?: boolean;
  options?: HTMLOptionElement[];
  files?: File[];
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

export function transferOf(files: File[]): DataTransfer {
  const transfer = new DataTransfer();
  for (const file of files) transfer.items.add(file);
  return transfer;
}

/** Remembers what fields held before an agent's script changed them, which raises no event. */
export class FieldMemory {
  private readonly known = new WeakMap<Element, FieldState>();
  private readonly writtenAt = new WeakMap<Element, number>();
  private readonly writing = new Set<Element>();

  before(field: Element): FieldState {
    return this.known.get(field) ?? initialStateOf(field);
  }

  /** What the field holds now is the page's or the person's doing, or was allowed. */
  accept(field: Element): void {
    notePassword(field);
    this.writtenAt.delete(field);
    if (isRichText(field)) this.known.delete(field);
    else this.known.set(field, stateOf(field));
  }

  hasChanged(field: Element): boolean {
    const gist = ({ text, checked, files, options }: FieldState) =>
      `${[text, checked, files?.length, options?.map(({ index }) => index)]}`;
    return gist(this.before(field)) !== gist(stateOf(field));
  }

  forget(field: Element): void {
    this.known.delete(field);
  }

  /** A script in the main world is about to change the field. */
  noteWrite(field: Element, isByAgent: () => boolean): void {
    if (this.writing.has(field)) return;
    const byAgent = isByAgent();
    this.writing.add(field);
    if (byAgent) {
      this.known.set(field, stateOf(field));
      this.writtenAt.set(field, performance.now());
    }
    queueMicrotask(() => {
      this.writing.delete(field);
      if (!byAgent) this.accept(field);
    });
  }

  /** Catches up with the changes that nothing announced. */
  sweep(root: ParentNode): void {
    for (const field of root.querySelectorAll('input,textarea,select')) {
      if (!this.isFreshlyWritten(field)) this.accept(field);
    }
  }

  /** Puts back what a client emptied the field of before typing. Says whether it had. */
  undoClearing(field: Element): boolean {
    const before = this.before(field);
    const wasCleared = this.isFreshlyWritten(field) || before.text;
    if (textOf(field) || !wasCleared) return false;
    applyState(field, before);
    this.accept(field);
    return true;
  }

  private isFreshlyWritten(field: Element): boolean {
    return performance.now() - (this.writtenAt.get(field) ?? -SILENT_CHANGE_MS) < SILENT_CHANGE_MS;
  }
}
