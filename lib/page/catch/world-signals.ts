// How the content script and the main-world script talk: synchronous events on `performance`, which
// is in no element's event path and keeps its listeners through `document.open()`.

export const TO_PAGE = 'countersign:to-page';
export const TO_GATE = 'countersign:to-gate';

export type MainWorldRequest = 'stack' | 'hook';

/** What the main world is about to do. The gate stops `submit` and `close` by cancelling the event. */
export const Signal = { ready: 1, reach: 2, write: 3, submit: 4, close: 5, opened: 6 } as const;
export type Signal = (typeof Signal)[keyof typeof Signal];
