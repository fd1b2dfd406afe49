// Events that the gate itself causes, synchronously, while it describes or replays an action.

let current: 'seen' | 'unseen' | undefined;

function during<T>(mode: typeof current, work: () => T): T {
  const outer = current;
  current = mode;
  try {
    return work();
  } finally {
    current = outer;
  }
}

/** The events that this work causes reach the page. */
export const seen = <T>(work: () => T): T => during('seen', work);

/** The events that this work causes are hidden from the page. */
export const unseen = <T>(work: () => T): T => during('unseen', work);

export const ownEvents = (): typeof current => current;
