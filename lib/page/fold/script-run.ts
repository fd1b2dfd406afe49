import type { Author } from '../catch/frame-status';
import type { CaughtAction } from '../caught-action';
import { isTextBox, textOf } from '../dom';
import { caughtStep, type ScriptStep, type Writes } from '../kinds/script-step';
import { type FieldMemory, stateOf, type Writer } from '../restore/field-memory';

interface Write extends Writer {
  /** An earlier action had yet to run, and must not see this. */
  isAhead: boolean;
  undo(): void;
}

/**
 * One agent's script, from its first change to its next microtask. It sees all its own changes. At
 * its end the page is put back to where its first action found it.
 */
export class ScriptRun {
  /** The fields that it has set since its last action. */
  private readonly writes = new Map<Element, Write>();
  private readonly undos = new Map<Element, () => void>();
  private readonly steps: ScriptStep[] = [];
  private last: { step: ScriptStep; element: Element } | undefined;

  constructor(private readonly memory: FieldMemory) {}

  /** The script is about to set the field. */
  noteWrite(field: Element, writer: Writer, isAhead: boolean): void {
    if (!this.writes.has(field))
      this.writes.set(field, { ...writer, isAhead, undo: this.memory.snapshot(field) });
  }

  /** Whether the field holds something that will be taken back. */
  hasChanged(field: Element): boolean {
    return this.undos.has(field);
  }

  /** Only the first way to undo a field counts. */
  undoLater(field: Element, undo: () => void): void {
    if (!this.undos.has(field)) this.undos.set(field, undo);
  }

  /** The field's change is an action of its own. */
  takeEdit(field: Element): void {
    const wasAssumed = !this.writes.has(field);
    if (wasAssumed) for (const { assumes } of this.steps) assumes.delete(field);
    this.undoLater(field, this.writes.get(field)?.undo ?? this.memory.undoer(field));
    this.writes.delete(field);
  }

  /** Makes the action the script's next step. */
  step(caught: CaughtAction, { session, script }: Author): CaughtAction {
    const before = this.takeWrites((field, { isAhead }) => isAhead || this.isEmptied(field));
    const assumes: Writes = new Map([...this.writes.keys()].map((f) => [f, stateOf(f)]));
    this.writes.clear();
    const step = {
      script: script ? `${session}/${script}` : this,
      assumes,
      before,
      after: new Map(),
    };
    this.last = { step, element: caught.element };
    this.steps.push(step);
    return caughtStep(caught, step, this.memory);
  }

  /** The text fields that the script has emptied, with no event and no action after it. */
  emptied(): [Element, Author][] {
    return [...this.writes]
      .filter(([field, { isDirect }]) => !this.last && isDirect && this.isEmptied(field))
      .map(([field, { author }]) => [field, author]);
  }

  end(): void {
    const { last } = this;
    // Text that is typed by script is added to the field between the events of its keys.
    const isAfter = (field: Element) => field !== last?.element || !textOf(field);
    if (last)
      for (const [field, state] of this.takeWrites(isAfter)) last.step.after.set(field, state);
    for (const undo of [...this.undos.values()].reverse()) undo();
  }

  private isEmptied(field: Element): boolean {
    return isTextBox(field) && !textOf(field) && this.memory.hasChanged(field);
  }

  private takeWrites(isTaken: (field: Element, write: Write) => boolean): Writes {
    const taken: Writes = new Map();
    for (const [field, write] of this.writes) {
      if (!isTaken(field, write)) continue;
      taken.set(field, stateOf(field));
      this.takeEdit(field);
    }
    return taken;
  }
}
