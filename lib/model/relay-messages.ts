// What the relay says over CDP: to the worker, and to the content script of each frame that an agent drives.
import { Action, Place } from './action';
import { Reading } from './carried';
import { InputCommand } from './frame-messages';
import { ActionRecord, BlindSpot, Covered } from './record';
import { HeldRequest, TabEvent } from './request';
import { RelaySession, Run } from './session';
import { FoundSecret, KnownSecret } from './value';
import { z } from './zod';

/** The relay passes one of these to the worker's `WORKER_GLOBAL`, which resolves once it is taken. */
export const RelayCall = z.discriminatedUnion('type', [
  /** Sent on attaching and then every second. A session that no relay names any more is ended. */
  z.object({ type: z.literal('alive'), sessions: z.array(z.string()) }),
  z.object({ type: z.literal('leave') }),
  /** Stores the run, or updates it. */
  z.object({ type: z.literal('run'), run: Run }),
  /** Opens or updates a session. Sent again after the worker restarts. */
  z.object({ type: z.literal('open-session'), session: RelaySession }),
  z.object({ type: z.literal('close-session'), session: z.string() }),
  /** An action that no page can see. It waits behind nothing, and the relay runs it if it ends allowed. */
  z.object({
    type: z.literal('propose'),
    id: z.string(),
    session: z.string(),
    action: Action,
    /** The action with nothing masked, for its card, and the secrets that were found in it. */
    clear: Action.optional(),
    secrets: z.array(FoundSecret).optional(),
    /** Tells apart actions that read alike: a salted digest of the tab and the unmasked values. */
    digest: z.string().optional(),
    /** Says how the action reaches for the gate or the browser's own pages. The worker denies it. */
    floor: z.string().optional(),
    pastLimit: z.string().optional(),
    /** The tab to hand to the person while this asks. */
    handOver: z.string().optional(),
    blindSpot: BlindSpot.optional(),
  }),
  /** Resolves to whether a deny or ask rule names this tool. It opens no action and records nothing. */
  z.object({ type: z.literal('is-restricted'), session: z.string(), action: Action }),
  /** Resolves to the parked records whose decisions its agent has not been told. `take` tells them. */
  z.object({ type: z.literal('decisions'), session: z.string(), take: z.boolean() }),
  z.object({
    type: z.literal('withdraw'),
    id: z.string(),
    cause: z.enum(['cancelled', 'tab-closed', 'navigated', 'aborted', 'taken-over']),
  }),
  /** The client gave up on this action. If it still runs, a repeat asks whatever the rules say. */
  z.object({ type: z.literal('abandoned'), id: z.string() }),
  /** While on, the session's actions that ask are kept back, and are then shown on one card. */
  z.object({ type: z.literal('batch'), session: z.string(), on: z.boolean() }),
  /** While on, the client retries by itself, so its repeats do not count toward a halt. */
  z.object({ type: z.literal('retrying'), session: z.string(), on: z.boolean() }),
  /** Answers `input`, `send` and `lacks-cookies`. */
  z.object({ type: z.literal('sent'), id: z.string(), ok: z.boolean() }),
  z.object({
    type: z.literal('tab'),
    tab: z.string(),
    session: z.string().optional(),
    event: TabEvent,
  }),
  /**
   * Resolves to whether the request may leave, or to "action" if it has become the action of this id.
   * With no id it has already left, from a document that no agent has touched.
   */
  z.object({
    type: z.literal('request'),
    id: z.string().optional(),
    tab: z.string(),
    session: z.string().optional(),
    place: Place,
    request: HeldRequest,
  }),
  /** In the person's own browser: the tabs that an agent sees. Sent on a change, and every second. */
  z.object({
    type: z.literal('shared'),
    agent: z.string(),
    name: z.string().optional(),
    tabs: z.array(z.string()),
  }),
  /** The agent has left. Its tabs go back where they were, and these close unless the person has used them. */
  z.object({ type: z.literal('unshare'), agent: z.string(), close: z.array(z.string()) }),
  /** The secrets that the relay knows. Resolves to those of the person that the worker knew. */
  z.object({ type: z.literal('secrets'), secrets: z.array(KnownSecret) }),
  z.object({ type: z.literal('read'), tab: z.string(), reading: Reading }),
  /** The relay is letting go of this tab. Resolves once the extension holds it, if it has to. */
  z.object({ type: z.literal('release'), tab: z.string() }),
]);
export type RelayCall = z.infer<typeof RelayCall>;

/** Something that the person has put in a secret field. The worker and a frame both say it. */
export const SecretEvent = z.object({ type: z.literal('secret'), secret: KnownSecret });
export type SecretEvent = z.infer<typeof SecretEvent>;

/** The worker passes one of these, as JSON, to its `WORKER_BINDING`. */
export const WorkerEvent = z.discriminatedUnion('type', [
  SecretEvent,
  /** The action will take as long as a person does: it asks, or it is queued behind one that asks. */
  z.object({ type: z.literal('waiting'), id: z.string(), session: z.string(), action: Action }),
  /** Replay these in the tab of this action, and answer `sent`. */
  z.object({ type: z.literal('input'), id: z.string(), commands: z.array(InputCommand) }),
  /** Let the request of this action leave, and answer `sent`. */
  z.object({ type: z.literal('send'), id: z.string() }),
  /** All the tabs that the person has taken over. Sent on a change, and ahead of the answer to `alive`. */
  z.object({ type: z.literal('taken'), tabs: z.array(z.string()) }),
  z.object({ type: z.literal('share'), agent: z.string(), tab: z.string(), on: z.boolean() }),
  /** Answer `sent`, with whether the tab's browser context holds no cookie for this address. */
  z.object({ type: z.literal('lacks-cookies'), id: z.string(), tab: z.string(), url: z.string() }),
  /** Those of the settings. Sent with the answer to `alive`, and on a change. */
  z.object({ type: z.literal('blocked-sites'), sites: z.array(z.string()) }),
  z.object({ type: z.literal('covered'), session: z.string(), covered: Covered }),
  /** All the parked records that were decided lately. Sent when a run starts or ends, and on a change. */
  z.object({ type: z.literal('decided'), records: z.array(ActionRecord) }),
  z.object({ type: z.literal('visited'), record: ActionRecord }),
  /** Final, and for an action in a page only after it has run. `message` is what the agent is told. */
  z.object({
    type: z.literal('ended'),
    record: ActionRecord,
    message: z.string(),
    /** The site would have done it without the agent, so no call of the agent's fails for it. */
    isUnprompted: z.boolean().optional(),
  }),
]);
export type WorkerEvent = z.infer<typeof WorkerEvent>;

/** A frame passes one of these, as JSON, to its `FRAME_BINDING`. */
export const FrameEvent = z.discriminatedUnion('type', [
  /** The frame swallowed an action and proposed it. A retry that joins an open action gives that action's id. */
  z.object({ type: z.literal('held'), id: z.string(), session: z.string() }),
  /** The person has pressed or typed something. */
  z.object({ type: z.literal('person') }),
  /** The frame lost the worker, so this action did not run and no `ended` will come. */
  z.object({ type: z.literal('lost'), id: z.string() }),
  z.object({ type: z.literal('read'), reading: Reading }),
]);
export type FrameEvent = z.infer<typeof FrameEvent>;

/**
 * `FRAME_GLOBAL` in the content script's world. A frame that finds the relay's binding takes all
 * trusted input for the agent's until it is first told otherwise, so that a new frame fails closed.
 */
export interface FrameControl {
  /**
   * Names the session that drives the tab, or none. Trusted input is the person's from here on.
   * `tab` is the relay's id of the tab, which the frame passes on to the worker.
   */
  drive(session: string | null, tab?: string): void;
  /** Trusted input is this session's until `disarm`. The replay of an action needs this too. */
  arm(session: string): void;
  /**
   * Trusted input is the person's again. Proposes what is complete, calling the binding before it
   * returns. Keys typed one by one stay open unless `flush` is set or the typing pauses.
   * Returns whether some are still open.
   */
  disarm(flush: boolean): boolean;
  /** The worker is new, and knows nothing of what the document shows. */
  readAgain(): void;
}
