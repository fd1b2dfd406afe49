import type { SeenInput } from '../../model/frame-messages';
import { MODIFIER } from '../fold/key-meaning';
import type { FrameStatus } from './frame-status';

/** One turn of a wheel is many events. */
const WHEEL_GAP_MS = 100;

/** Dictation, an emoji picker and a menu's Cut edit with no key. */
const STARTS_SOMETHING = /^(pointerdown|keydown|paste|drop|beforeinput)$/;

/** A modifier may be on its way to another window, and a repeat may have begun in one. */
const isIdleKey = (event: Event) =>
  event.type === 'keydown' &&
  ((event as KeyboardEvent).repeat || MODIFIER.test((event as KeyboardEvent).key));

/** An agent that leaves may have set something in motion, so the document is its own until this. */
export function onPersonsReturn(report: () => void, status: FrameStatus): void {
  const waiting = new AbortController();
  const onInput = ({ isTrusted }: Event) => {
    if (!isTrusted) return;
    waiting.abort();
    if (status.driver === undefined) report();
  };
  for (const type of ['pointerdown', 'keydown', 'paste', 'drop'])
    addEventListener(type, onInput, { capture: true, passive: true, signal: waiting.signal });
}

/** Tells the worker of input that is no action, since it decides whose the requests that follow are. */
export class InputReports {
  private hovered: EventTarget | undefined;
  private position: string | undefined;
  private lastType: string | undefined;
  private wheeledAt = -WHEEL_GAP_MS;

  constructor(
    private readonly status: FrameStatus,
    private readonly isReplaying: () => boolean,
    private readonly report: (what: SeenInput) => void,
  ) {}

  listen(signal: AbortSignal): void {
    const options = { capture: true, passive: true, signal };
    addEventListener('pointerover', this.onHover, options);
    addEventListener('pointermove', this.onHover, options);
    addEventListener('wheel', this.onWheel, options);
  }

  /** An event of no agent and no replay is about to reach the page. */
  noteUnauthored(event: Event): void {
    const { type, isTrusted } = event;
    if (!isTrusted || this.status.driver === undefined) return;
    const followsKey = type === 'beforeinput' && this.lastType === 'keypress';
    this.lastType = type;
    if (STARTS_SOMETHING.test(type) && !followsKey && !isIdleKey(event)) this.report('person');
  }

  /** An agent's event is about to reach the page as a read. */
  noteRead(event: Event): void {
    const isKey = event.type === 'keydown' && !MODIFIER.test((event as KeyboardEvent).key);
    if (isKey) this.noteUnpaused('key');
  }

  noteUnpaused(what: Exclude<SeenInput, 'person'>): void {
    if (this.status.isAlone) this.report(what);
  }

  private readonly onHover = (event: PointerEvent): void => {
    if (!event.isTrusted) return;
    const position = `${event.screenX},${event.screenY}`;
    // A page that shifts under a still pointer gets `pointerover` too, but no `pointermove`.
    const hasMoved = event.type === 'pointermove' || (this.position ?? position) !== position;
    const [target] = event.composedPath();
    this.position = position;
    if (!hasMoved || !target || target === this.hovered) return;
    this.hovered = target;
    // A frame speaks for itself, and knows whether the hover is a replay's.
    const isOwn = !('contentWindow' in target) && !event.buttons && !this.isReplaying();
    if (isOwn) this.noteUnpaused('hover');
  };

  private readonly onWheel = ({ isTrusted, timeStamp }: WheelEvent): void => {
    if (!isTrusted || !this.status.isAlone || timeStamp - this.wheeledAt < WHEEL_GAP_MS) return;
    this.wheeledAt = timeStamp;
    this.report('scroll');
  };
}
