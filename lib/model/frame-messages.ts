// The port between one document's content script and the worker.
//
// 1. The frame swallows an action and sends `propose`.
// 2. If an earlier action of the tab is open, the worker answers `queued`, and later `turn`. The frame
//    answers `turn` with `revise` (the action as it is now) or with `drop`.
// 3. The worker judges. If it asks a person it sends `waiting`; until the decision the frame may `revise`.
// 4. Once an allow is recorded the worker sends `run`. The frame checks the action again, sends `begun`,
//    replays it with an `input` for each burst of trusted input, and sends `finished`.
// 5. The worker sends `ended` last, whatever the outcome.
import { Action } from './action';
import { Reading } from './carried';
import type { Outcome } from './record';
import { FoundSecret } from './value';
import { z } from './zod';

/** A CDP command that replays input. Its parameters can hold a secret, so it is never stored or logged. */
export const InputCommand = z.object({
  method: z.enum([
    'Input.dispatchMouseEvent',
    'Input.dispatchKeyEvent',
    'Input.dispatchTouchEvent',
    'Input.dispatchDragEvent',
    'Input.insertText',
    'Input.imeSetComposition',
  ]),
  params: z.record(z.string(), z.unknown()),
});
export type InputCommand = z.infer<typeof InputCommand>;

export const Box = z.object({
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
});
export type Box = z.infer<typeof Box>;

/** What a picture of the target needs, in CSS pixels of the tab's viewport. */
export const Layout = z.object({ viewport: Box, target: Box, covers: z.array(Box) });
export type Layout = z.infer<typeof Layout>;

/** `disabled` and `invalid`: nothing changed, but the browser would not act on the input. */
export const RunResult = z.enum(['ran', 'stale', 'disabled', 'invalid', 'interrupted']);
export type RunResult = z.infer<typeof RunResult>;

/**
 * Input that is no action. `person`: their press, key, paste or drop in a tab that the relay drives.
 * The others are an agent's, with the extension alone: the relay sees its own agents' for itself.
 * `script`: it had a library of the page run the page's handlers.
 */
export const SeenInput = z.enum(['person', 'hover', 'scroll', 'key', 'script']);
export type SeenInput = z.infer<typeof SeenInput>;

const id = z.string().max(64);
/** The relay's id of the tab, while it drives it. */
const relayTab = id.optional();

export const FrameMessage = z.discriminatedUnion('type', [
  /** First on every port, and again whenever the frame is woken. The worker answers `status`. */
  z.object({ type: z.literal('hello'), webdriver: z.boolean() }),
  /**
   * On while the frame merges an action of an agent that cannot be paused. If that agent goes on in
   * another frame, the worker sends `flush`, and hears that frame only once this is off.
   */
  z.object({ type: z.literal('merging'), on: z.boolean() }),
  /** The page's own script is closing its tab. */
  z.object({ type: z.literal('closing') }),
  /** Sent before the page's handlers run. */
  z.object({ type: z.literal('input-seen'), what: SeenInput, relayTab }),
  /** A frame that the relay drives tells the relay instead. */
  z.object({ type: z.literal('read'), reading: Reading }),
  z.object({
    type: z.literal('propose'),
    id,
    action: Action,
    /** Equal for two actions only if they do the same to the same element of the same document. */
    sameAs: z.string().max(200),
    /** Present when the action comes through the relay. Empty if the frame cannot tell whose it is. */
    session: id.optional(),
    relayTab,
    /** Names the limit that the action is past. The worker denies it. */
    pastLimit: z.string().max(500).optional(),
    /** What its secret fields hold or would hold, to be masked wherever else it turns up. */
    secrets: z.array(FoundSecret).optional(),
  }),
  z.object({
    type: z.literal('revise'),
    id,
    action: Action,
    sameAs: z.string().max(200),
    /** 0 when proposed. `run` gives it back. */
    version: z.number().int(),
    pastLimit: z.string().max(500).optional(),
    secrets: z.array(FoundSecret).optional(),
  }),
  /** The element or its values changed before the decision: the action ends as `stale`. */
  z.object({ type: z.literal('drop'), id }),
  /** The replay starts now. If the frame goes before this, the action did not run. */
  z.object({ type: z.literal('begun'), id }),
  /** Send these in order, each after the answer to the one before, then answer `input-sent`. */
  z.object({ type: z.literal('input'), id, commands: z.array(InputCommand) }),
  z.object({ type: z.literal('finished'), id, result: RunResult }),
  z.object({ type: z.literal('measured'), id, layout: Layout.optional() }),
  /** Answers `reveal`: the action with nothing masked, or none if the page has changed. */
  z.object({ type: z.literal('revealed'), id, action: Action.optional() }),
]);
export type FrameMessage = z.infer<typeof FrameMessage>;

/** Only the worker can write to the port, so the content script spends no bytes on checking these. */
export type WorkerMessage =
  /** `supervised`: all input here is an agent's. */
  | { type: 'status'; supervised: boolean }
  | { type: 'flush' }
  /** Another frame of the tab is merging, so a replay here would take the focus from the agent's keys. */
  | { type: 'merging-elsewhere'; on: boolean }
  | { type: 'queued' | 'turn' | 'waiting'; id: string }
  | { type: 'run'; id: string; version: number }
  | { type: 'input-sent'; id: string; ok: boolean }
  | { type: 'ended'; id: string; outcome: Outcome }
  | { type: 'outline' | 'measure' | 'reveal'; id: string }
  /** Replaces the notice in the page. Empty text removes it. */
  | { type: 'notice'; text: string };
