import type { SeenInput } from '../../model/frame-messages';
import { MODIFIER } from '../fold/key-meaning';
import type { FrameStatus } from './frame-status';

/** One turn of a wheel is many events. */
const WHEEL_GAP_MS = 100;

const STARTS_SOMETHING = /^(pointerdown|keydown|paste|drop)$/;

/** Tells the worker of input that is no action, since it decides whose the requests that follow are. */
export class InputReports {
  private hovered: EventTarget | undefined;
  private position: string | undefined;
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
  noteUnauthored({ type, isTrusted }: Event): void {
    if (isTrusted && STARTS_SOMETHING.test(type) && this.status.driver !== undefined)
      this.report('person');
  }

  /** An agent's event is about to reach the page as a read. */
  noteRead(event: Event): void {
    const isKey = event.type === 'keydown' && !MODIFIER.test((event as KeyboardEvent).key);
    if (isKey && this.status.isAlone) this.report('key');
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
    if (isOwn && this.status.isAlone) this.report('hover');
  };

  private readonly onWheel = ({ isTrusted, timeStamp }: WheelEvent): void => {
    if (!isTrusted || !this.status.isAlone || timeStamp - this.wheeledAt < WHEEL_GAP_MS) return;
    this.wheeledAt = timeStamp;
    this.report('scroll');
  };
}
