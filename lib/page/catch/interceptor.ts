import { fieldsIn } from '../describe/form';
import {
  closest,
  elementAt,
  everyElement,
  focusedElement,
  hide,
  isElement,
  isTextBox,
  isWithin,
  shadowOf,
  swallow,
  takesText,
} from '../dom';
import type { FoldContext } from '../fold/fold';
import { KeyboardFold } from '../fold/keyboard';
import { PointerFold } from '../fold/pointer';
import { ScriptFold } from '../fold/script';
import { ownEvents, unseen } from '../own-events';
import { IDLE_KEY } from '../replay/keyboard';
import type { Replayer } from '../replay/replayer';
import type { FocusVeil } from '../restore/focus-veil';
import { noteFocus } from '../restore/frame-focus';
import { LightDismiss } from '../restore/light-dismiss';
import type { Authorship } from './authorship';
import { callers } from './call-stack';
import type { Author } from './frame-status';
import type { InputReports } from './input-reports';

const POINTER = /^(pointer|mouse|touch|drag|drop|(dbl|aux)?click|contextmenu)/;
const HOVER = /move$|^drag(enter|over)$/;

/** Chrome does not mark its own `compositionend` as trusted. */
const isFromBrowser = ({ isTrusted, type }: Event) =>
  isTrusted || (type === 'compositionend' && !callers().length);

/** A page that asks for a code in parts moves the focus on as each part is complete. */
const takesMore = (field: Element | null) =>
  isTextBox(field) && field.value.length > 1 && field.value.length !== field.maxLength;

export interface InterceptorPorts extends FoldContext {
  authorship: Authorship;
  replayer: Replayer;
  veil: FocusVeil;
  reports: InputReports;
  /** Listens in the shadow roots around the element, which some events never leave. */
  reach(element: Element): void;
  /** The form is about to be sent, or read, by this agent or else by the page or the person. */
  noteFormData(form: HTMLFormElement, author: Author | undefined): void;
}

/** Decides for each event whether the page sees it, and hands an agent's to the folds. */
export class Interceptor {
  /** The element that a script last announced. A closed shadow root hides it from the event. */
  announced: Element | undefined;
  private readonly pointer: PointerFold;
  private readonly keyboard: KeyboardFold;
  private readonly lightDismiss = new LightDismiss();
  readonly script: ScriptFold;

  constructor(private readonly ports: InterceptorPorts) {
    this.pointer = new PointerFold(ports);
    this.keyboard = new KeyboardFold(ports);
    this.script = new ScriptFold(ports);
  }

  handle(event: Event): void {
    const own = ownEvents();
    try {
      const isTrusted = isFromBrowser(event);
      const admitted = isTrusted && !own ? this.ports.replayer.admit?.(event) : undefined;
      if (own === 'unseen' || (event as KeyboardEvent).key === IDLE_KEY.key) hide(event);
      else if (admitted === 'swallow') swallow(event);
      else this.route(event, isTrusted, admitted === 'pass');
    } catch (error) {
      swallow(event);
      throw error;
    }
  }

  private route(event: Event, isTrusted: boolean, admitted: boolean): void {
    const { authorship, replayer } = this.ports;
    const { type } = event;
    const pressedBy = isTrusted ? this.pointer.pressedBy : this.script.pressedBy;
    if (/toggle$|^cancel$/.test(type)) {
      if (isTrusted) this.lightDismiss.take(event, () => !replayer.admit && !callers().length);
      return;
    }
    if (HOVER.test(type) && (admitted || !pressedBy)) {
      // The browser moves a slider in answer to a replayed move.
      if (admitted) authorship.notePassed(event);
      return;
    }
    const target = this.targetOf(event);
    this.ports.reach(target);
    if (/^(focus|blur|reset)/.test(type)) {
      if (isTrusted && type === 'blur' && !document.hasFocus()) this.keyboard.noteLeftPage();
      const isVeiled =
        isTrusted && type !== 'reset' && this.ports.veil.covers(event as FocusEvent, target);
      if (!isVeiled && !/^(focus|blur)$/.test(type)) this.observe(event, target);
      return;
    }

    if (this.script.isEcho(event, target)) {
      hide(event);
      return;
    }
    const isReplayed = admitted || (ownEvents() && callers()[0]?.from !== 'marked');
    const isOwnedKey = !isReplayed && isTrusted && this.keyboard.owns(event);
    const author = isReplayed
      ? undefined
      : HOVER.test(type)
        ? pressedBy
        : (authorship.of(event, isTrusted, target) ?? (isOwnedKey ? { session: '' } : undefined));
    if (type === 'formdata') this.ports.noteFormData(target as HTMLFormElement, author);
    if (author && type === 'formdata') return;
    if (author && !this.fold(event, isTrusted, target, author)) {
      authorship.noteHeld();
      if (author.session === undefined) replayer.noteUnpausedAgent();
      return;
    }
    if (author) this.ports.reports.noteRead(event);
    else authorship.notePassed(event);
    if (!author && !isReplayed) this.ports.reports.noteUnauthored(event);
    if (type === 'input' || type === 'change') this.ports.memory.accept(target);
  }

  /** Returns whether the event is a read, which the page may see. */
  private fold(event: Event, isTrusted: boolean, target: Element, author: Author): boolean {
    const { type } = event;
    if (
      isTrusted &&
      type === 'input' &&
      (event as InputEvent).inputType === 'insertCompositionText'
    ) {
      hide(event);
      this.keyboard.undoComposition(target, author);
      return false;
    }
    const isClickWithoutPress = type === 'click' && !(event as MouseEvent).detail;
    if (!isTrusted || isClickWithoutPress || /^(input|change|submit)$/.test(type)) {
      return this.script.take(event, target, author);
    }
    if (POINTER.test(type)) {
      this.lightDismiss.noteHeld(event);
      this.pointer.take(event, target, author);
      if (this.pointer.scrolls(event)) this.ports.reports.noteUnpaused('scroll');
      return false;
    }
    return this.keyboard.take(event, this.ports.replayer.agentFocus ?? target, author);
  }

  /** Moving the focus and resetting a form are not held, but they change what the gate must know. */
  private observe(event: Event, target: Element): void {
    const { authorship, replayer, memory } = this.ports;
    if (event.type === 'reset') {
      for (const field of fieldsIn(target as HTMLFormElement)) memory.forget(field);
      return;
    }
    if (event.type === 'focusin' && !ownEvents()) {
      const left = (event as FocusEvent).relatedTarget as HTMLElement | null;
      const isByAgent = authorship.movedFocus();
      if (isByAgent) replayer.noteUnpausedAgent();
      noteFocus(target);
      // The keys of the replay are on their way, so the focus has to wait for them.
      const interrupts = isByAgent
        ? left && takesText(left) && takesText(target)
        : left === replayer.typingIn && !authorship.isResponding && takesMore(left);
      if (replayer.admit && left && interrupts) {
        replayer.agentFocus = target;
        unseen(() => left.focus());
      }
    }
    authorship.notePassed(event);
  }

  private targetOf(event: Event): Element {
    const [outer] = event.composedPath();
    if (!isElement(outer)) return document.body ?? document.documentElement;
    const { type, isTrusted, clientX, clientY, detail } = event as MouseEvent;
    const root = !outer.shadowRoot && shadowOf(outer);
    const target = !root
      ? outer
      : ([
          isTrusted &&
            POINTER.test(type) &&
            (detail || type !== 'click') &&
            clientX >= 0 &&
            elementAt(clientX, clientY),
          /^(input|change)$/.test(type) &&
            everyElement(root).find(
              (field) => 'form' in field && 'value' in field && this.ports.memory.hasChanged(field),
            ),
          !POINTER.test(type) && focusedElement(),
          this.announced,
        ].find((inner): inner is Element => !!inner && isWithin(inner, outer)) ?? outer);
    return (
      (!POINTER.test(type) &&
        takesText(target) &&
        closest(target, 'input,textarea,[contenteditable]')) ||
      target
    );
  }
}
