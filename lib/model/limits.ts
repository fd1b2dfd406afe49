/** Past these an action is denied at once. Each is far above real use. */
export const LIMITS = {
  formFields: 10_000,
  /** Characters in one typed or submitted value. */
  valueLength: 4_000_000,
  files: 1_000,
  waitingPerSession: 200,
  /** Bytes in one message from a CDP client. An upload by script travels inside one. Chrome takes 100 MiB. */
  relayMessageBytes: 96 * 1024 * 1024,
} as const;

/** Past these, text is cut for the card and the record, and both say how much is left out. */
export const SHOWN = {
  valueLength: 20_000,
  /** All the values of one form together. */
  formLength: 500_000,
  labelLength: 500,
  urlLength: 8_000,
} as const;

/** How many closed tabs are remembered, for what their pages sent as they went. */
export const CLOSED_TABS = 20;

const HOUR_MS = 3_600_000;

export const PERMIT = {
  /** The most actions in one permit, and the most entries in its list. */
  count: 1_000,
  itemLength: 500,
  /** What a card offers when like actions come in a row. */
  nextFew: 5,
  batchMs: HOUR_MS,
  exactMs: 24 * HOUR_MS,
  /** How long `countersign report` shows a decision. */
  reportedMs: 7 * 24 * HOUR_MS,
} as const;

export const REASON_LENGTH = { min: 5, max: 500 } as const;
export const ANSWER_LENGTH = 10_000;

/** A card ignores input for this long after it appears or changes. */
export const INPUT_GUARD_MS = 500;
