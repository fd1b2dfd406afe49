import { is, isTextBox } from '../dom';
import type { Writer } from '../restore/field-memory';
import { type Caller, callers, hasRunHandlers, isCalledByPage } from './call-stack';
import type { Author, FrameStatus } from './frame-status';

/** Events that the browser derives from another, which a script can also bring about as trusted. */
const DERIVED = /^(click|input|change|submit|formdata)$/;
/** How long after an allowed action a page may imitate the pointer in response. */
const RESPONSE_MS = 3000;

/** Tells an agent's events from the person's and the page's own. */
export class Authorship {
  /** Events that were let through in this task. What the browser derives from them passes too. */
  private passed: Event[] = [];
  private lastRanAt = -RESPONSE_MS;
  private isImitating = false;

  constructor(
    private readonly status: FrameStatus,
    private readonly forbidsSubmit: () => boolean,
    private readonly onScriptPassed: () => void,
  ) {}

  notePassed(event: Event): void {
    if (this.passed.push(event) === 1) setTimeout(() => this.noteHeld());
  }

  noteHeld(): void {
    this.passed = [];
  }

  noteRan(): void {
    this.lastRanAt = performance.now();
  }

  /** Whether the page is handling an event that was let through. */
  get isResponding(): boolean {
    return this.passed.some((event) => event.eventPhase);
  }

  /** The agent whose script is running, if it is not the page's. */
  ofScript(stack: Caller[] = callers()): Author | undefined {
    const { status } = this;
    const [innermost] = stack;
    if (innermost?.from === 'marked') return innermost;
    // A handler of something that passed is the page's response, whoever is further down the stack.
    if (this.isResponding && innermost) return undefined;
    const marked = stack.find((caller) => caller.from === 'marked');
    if (marked) return marked;
    const isForeign = ({ from }: Caller) =>
      from === 'nameless' || (from === 'tool' && status.supervised);
    return !innermost || stack.some(isForeign) ? status.scriptAuthor : undefined;
  }

  /** The agent whose script is setting a field. */
  ofWrite(): Writer | undefined {
    const stack = callers();
    const author = this.ofScript(stack);
    return author && { author, isDirect: !isCalledByPage(stack) };
  }

  of(event: Event, isTrusted: boolean, target: Element): Author | undefined {
    if (!isTrusted) {
      const stack = callers();
      const author = this.ofScript(stack);
      return author ? this.unlessHandled(event, stack, author) : this.ofImitation(event);
    }
    const { type } = event;
    if (!DERIVED.test(type)) return this.status.inputAuthor;
    // A text box reports, as it loses the focus, what was already typed into it.
    if (type === 'change' && isTextBox(target)) return undefined;
    const stack = callers();
    if (stack.length) return this.unlessHandled(event, stack, this.ofScript(stack));
    if (is(target, 'input') && target.type === 'file' && type !== 'click')
      return this.status.inputAuthor;
    // A submission that the card did not foresee is an action of its own.
    const isUnforeseen = type === 'submit' && this.forbidsSubmit();
    if (!isUnforeseen && this.followsPassed(type)) return undefined;
    // No device submits or edits without an earlier event, so this is a script in another world.
    const isScripted = type === 'submit' || type === 'formdata' || (event as InputEvent).inputType;
    return isScripted ? this.status.scriptAuthor : this.status.inputAuthor;
  }

  /** Whether an agent that cannot be paused is moving the focus, rather than the page or a replay. */
  movedFocus(): boolean {
    if (!this.status.supervised) return false;
    const stack = callers();
    return stack.length
      ? !!this.ofScript(stack)
      : this.passed.every(({ type }) => /^(focus|change)/.test(type));
  }

  /** A replay would run the page's handlers a second time. What they send is held as the script's. */
  private unlessHandled({ type }: Event, stack: Caller[], author?: Author): Author | undefined {
    if (!author || !/^(click|input|change)$/.test(type) || !hasRunHandlers(stack)) return author;
    this.onScriptPassed();
    return undefined;
  }

  private followsPassed(type: string): boolean {
    // Typing leads to edits and nothing else: a typed newline must not submit.
    const leadsOn = (event: Event) =>
      (/^(input|change)$/.test(type) && !event.type.startsWith('focus')) ||
      /^(click|submit|formdata|mouseup)$/.test(event.type) ||
      /^(Enter| )$/.test((event as KeyboardEvent).key);
    return this.passed.some(leadsOn);
  }

  /** A script that the page loaded is an agent if it acts out a press of the pointer unprompted. */
  private ofImitation({ type }: Event): Author | undefined {
    if (!this.status.supervised || !/^(pointer|mouse)(down|up)$|^click$/.test(type))
      return undefined;
    const isUnprompted = !this.passed.length && performance.now() - this.lastRanAt > RESPONSE_MS;
    const isAgent = this.isImitating || (type.endsWith('down') && isUnprompted);
    this.isImitating = isAgent && type !== 'click';
    return isAgent ? {} : undefined;
  }
}
