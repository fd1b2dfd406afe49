// A script does not wait for its actions, so it sets fields that belong to a later one. Those values
// are taken back, and travel with their action.
import type { CaughtAction } from '../caught-action';
import {
  applyState,
  type FieldMemory,
  type FieldState,
  gistOf,
  stateOf,
} from '../restore/field-memory';

export type Writes = Map<Element, FieldState>;

export interface ScriptStep {
  /** Equal for the steps of one script. */
  script: unknown;
  /** What the script had set by then. The action runs only while the fields still hold it. */
  assumes: Writes;
  /** What it had set while an earlier action waited, and has been taken back. */
  before: Writes;
  /** What it set afterwards, with no action to follow. */
  after: Writes;
}

type Stepped = CaughtAction & { step?: ScriptStep };

const holds = ([field, state]: [Element, FieldState]) => gistOf(stateOf(field)) === gistOf(state);

function apply(writes: Writes): void {
  for (const [field, state] of writes) applyState(field, state);
}

export function caughtStep(caught: CaughtAction, step: ScriptStep, memory: FieldMemory): Stepped {
  const { script, assumes, before, after } = step;
  let undos: (() => void)[] | undefined;
  const set = () => {
    const made = [...before.keys()].map((field) => memory.snapshot(field));
    apply(before);
    return made;
  };
  const takeBack = (made: (() => void)[]) => {
    for (const undo of made) undo();
  };
  return {
    ...caught,
    step,
    inItsPage(look) {
      const made = undos ? [] : set();
      try {
        return look();
      } finally {
        takeBack(made);
      }
    },
    async run(replay) {
      if (![...assumes].every(holds)) return false;
      undos = set();
      const ran = await caught.run(replay);
      if (ran) apply(after);
      else takeBack(undos);
      return ran;
    },
    isMeantAfter: (earlier: Stepped) =>
      earlier.step?.script === script || ![...before].every(holds),
    merge(next: Stepped & { parts?: { change?: unknown }[] }) {
      const merged = caught.merge?.(next);
      if (!merged || !next.step) return merged;
      const edited = next.parts?.some(({ change }) => change) ? next.element : undefined;
      const both = (name: 'assumes' | 'before') =>
        new Map(
          [...step[name], ...(next.step?.[name] ?? [])].filter(([field]) => field !== edited),
        );
      const joined = { ...next.step, assumes: both('assumes'), before: both('before') };
      return caughtStep(merged, joined, memory);
    },
  };
}
