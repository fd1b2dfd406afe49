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

export const REASON_LENGTH = { min: 5, max: 500 } as const;
export const ANSWER_LENGTH = 10_000;

/** A card ignores input for this long after it appears or changes. */
export const INPUT_GUARD_MS = 500;
