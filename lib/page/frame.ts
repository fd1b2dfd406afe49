// The gate in one document, from the moment that an agent may be acting in it.

import type { WorkerMessage } from '../model/frame-messages';
import type { FrameControl } from '../model/relay-messages';
import { Authorship } from './catch/authorship';
import { askMainWorld } from './catch/call-stack';
import { FrameStatus, tellRelay } from './catch/frame-status';
import { DRIVEN_EVENTS, listen } from './catch/gated-events';
import { InputReports, onPersonsReturn } from './catch/input-reports';
import { Interceptor } from './catch/interceptor';
import { ObservedTrees } from './catch/observed-trees';
import { SilentSubmits } from './catch/silent-submits';
import { Signal } from './catch/world-signals';
import { formOf } from './describe/form';
import { is, isElement, isRichText, navigationOf } from './dom';
import { Merger } from './fold/merger';
import { HeldActions } from './held-actions';
import { caughtClose } from './kinds/close-tab';
import { caughtSubmit } from './kinds/submit';
import { outline, showNotice } from './overlay';
import { Reader } from './reading/reader';
import { answerChild, layoutOf } from './replay/frame-chain';
import { Replayer } from './replay/replayer';
import { EditLog } from './restore/edit-log';
import { FieldMemory } from './restore/field-memory';
import { FocusVeil } from './restore/focus-veil';
import { takeFocusBack } from './restore/frame-focus';
import { watchHiddenFields } from './stakes/hidden-fields';
import { notePerson, noteRan } from './stakes/stakes';
import { reportFilledFields } from './typed-secrets';
import { WorkerPort } from './worker-port';

const INTERRUPTED =
  'Interrupted: Countersign stopped before this action was decided, so it was not done. Try it again.';

export interface FrameGate extends FrameControl {
  handle(event: Event): void;
  hearMainWorld(signal: FocusEvent): void;
  /** Asks the worker whether the tab is supervised. */
  wake(): void;
  /** `document.open()` erases every listener on the window. */
  listenAgain(): void;
}

export function createFrame(listenToGatedEvents: () => void): FrameGate {
  const status = new FrameStatus();
  const authorship = new Authorship(
    status,
    () => heldActions.forbidsSubmit,
    () => reports.noteUnpaused('script'),
  );
  const memory = new FieldMemory();
  const link = new WorkerPort(hearWorker, loseWorker);
  const replayer = new Replayer((message) => link.send(message));
  const merger = new Merger(
    (caught, author) => heldActions.add(caught, author),
    (on) => link.send({ type: 'merging', on }),
  );
  const heldActions = new HeldActions({
    send: (message) =>
      link.send(message.type === 'propose' ? { ...message, relayTab: status.relayTab } : message),
    onBlocked: (author) => merger.discard(author),
    async run(action) {
      const { caught } = action;
      const keepsFocus = 'typing' in caught && status.supervised;
      authorship.noteRan();
      const result = await replayer.run(action, keepsFocus);
      if (result === 'ran') noteRan(caught.element);
      veil.afterReplay(caught.element);
      memory.accept(caught.element);
      return result;
    },
  });
  let root = document.documentElement;
  const editLog = new EditLog(() => {
    trees.noteChange();
    if (root !== document.documentElement) listenAgain();
  });
  const trees = new ObservedTrees(memory, editLog, handle);
  const silentSubmits = new SilentSubmits();
  const isBusy = () => !heldActions.isEmpty || !merger.isEmpty;
  const veil: FocusVeil = new FocusVeil({
    isBusy,
    awaits: (element) => merger.has(element) || heldActions.awaits(element),
  });
  const reports: InputReports = new InputReports(
    status,
    () => !!replayer.admit,
    (what) => {
      if (what === 'person') {
        notePerson();
        tellRelay({ type: 'person' });
      }
      link.send({ type: 'input-seen', what, relayTab: status.relayTab });
    },
  );
  const reader = new Reader(
    (reading) =>
      status.driver === undefined
        ? link.send({ type: 'read', reading })
        : tellRelay({ type: 'read', reading }),
    isBusy,
  );
  /** Ends all that being gated began. */
  let gated: AbortController | undefined;
  const interceptor = new Interceptor({
    reports,
    authorship,
    replayer,
    memory,
    editLog,
    hold: (caught, author, closes) => merger.add(caught, author, closes),
    follow(read, author) {
      merger.flush();
      return heldActions.follow(read, author);
    },
    veil,
    isBusy,
    isHolding,
    isMerging: (element) => merger.isOpenOn(element),
    reach: (element) => trees.reach(element),
    noteFormData: (form, author) => silentSubmits.noteFormData(form, author),
  });

  function isHolding(element: Element): boolean {
    return merger.has(element) || heldActions.isHolding(element);
  }

  function handle(event: Event): void {
    // A script that outlives its extension would block the tab for good.
    if (status.isGated && (chrome.runtime?.id || status.driver)) interceptor.handle(event);
  }

  function onNavigate(event: Event): void {
    const submit = status.isGated && silentSubmits.behind(event);
    if (!submit) return;
    event.preventDefault();
    merger.add(caughtSubmit(submit.form, 'submit'), submit.author, 'now');
  }

  function onPageHide(): void {
    reader.read();
    link.close();
  }

  function whileGated(): AbortSignal {
    if (!gated) {
      gated = new AbortController();
      trees.observeDuring(gated.signal);
    }
    return gated.signal;
  }

  function listenAgain(): void {
    root = document.documentElement;
    listenToGatedEvents();
    if (!status.isGated) return;
    const signal = whileGated();
    reports.listen(signal);
    // A replay can outlast the gating, and needs these to its end.
    listen(window, DRIVEN_EVENTS, handle);
    addEventListener('message', answerChild, true);
    addEventListener('message', takeFocusBack, { capture: true, signal });
    watchHiddenFields(signal);
    reader.readDuring(signal);
    addEventListener('pagehide', onPageHide, true);
    navigationOf()?.addEventListener('navigate', onNavigate, { signal });
  }

  function applyStatus(): void {
    if (status.isGated) {
      listenAgain();
      askMainWorld('hook');
      trees.sweep();
    } else {
      // What was held until the worker answered is the person's, and must not fall behind their next keys.
      merger.flush();
      gated?.abort();
      gated = undefined;
      showNotice('');
      if (heldActions.isEmpty) link.close();
    }
  }

  function hearWorker(message: WorkerMessage): void {
    if (message.type === 'status') {
      if (status.learn(message.supervised)) applyStatus();
      else if (!status.isGated && heldActions.isEmpty) link.close();
    } else if (message.type === 'notice') showNotice(message.text);
    else if (message.type === 'flush') merger.flush();
    else if (message.type === 'merging-elsewhere') replayer.noteAgentElsewhere(message.on);
    else if (message.type === 'input-sent') replayer.inputSent(message.ok);
    else if (message.type === 'outline' || message.type === 'measure')
      void show(message.type, message.id);
    else if (message.type === 'reveal')
      link.send({ type: 'revealed', id: message.id, action: heldActions.reveal(message.id) });
    else heldActions.hear(message);
  }

  async function show(how: 'outline' | 'measure', id: string): Promise<void> {
    const element = heldActions.elementOf(id);
    if (how === 'measure')
      link.send({ type: 'measured', id, layout: element && (await layoutOf(element)) });
    else if (element) outline(element);
  }

  function loseWorker(): void {
    replayer.noteAgentElsewhere(false);
    if (chrome.runtime?.id && status.driver === undefined) reader.readAllSoon();
    if (heldActions.loseAll().some(({ session }) => session === undefined)) showNotice(INTERRUPTED);
  }

  function hearMainWorld(event: FocusEvent): void {
    const { detail: signal, relatedTarget } = event;
    if (signal === Signal.opened) listenAgain();
    if (signal === Signal.ready && status.isGated) askMainWorld('hook');
    if (!status.isGated) return;
    if (signal === Signal.close || signal === Signal.submit) {
      const author = authorship.ofScript();
      const form = isElement(relatedTarget) && formOf(relatedTarget);
      const caught = form ? caughtSubmit(form, 'submit') : window === top && caughtClose();
      if (!author && signal === Signal.close) link.send({ type: 'closing' });
      if (!author || !caught) return;
      event.preventDefault();
      interceptor.script.hold(caught, author, 'now');
    } else if (isElement(relatedTarget)) {
      const field = is(relatedTarget, 'option') ? relatedTarget.closest('select') : relatedTarget;
      if (signal === Signal.reach) interceptor.announced = relatedTarget;
      else if (!field?.isConnected || !('form' in field || isRichText(field))) return;
      else if (isRichText(field)) interceptor.script.catchEditorWrite(field, authorship.ofScript());
      else interceptor.script.catchWrite(field, () => authorship.ofWrite());
      trees.reach(relatedTarget);
      reader.noteField(field);
    }
  }

  // In an ordinary browser the page is left alone until the worker says that it is supervised.
  if (navigator.webdriver || status.driver !== undefined) applyStatus();

  return {
    handle,
    hearMainWorld,
    listenAgain,
    wake: () => link.hello(),
    readAgain: () => reader.readAll(),
    drive(session, tab) {
      const { relayTab } = status;
      if (session !== null && !relayTab) reportFilledFields();
      if (session === null && relayTab)
        onPersonsReturn(() => link.send({ type: 'input-seen', what: 'person', relayTab }), status);
      status.relayTab = session === null ? undefined : (tab ?? status.relayTab);
      status.driver = session ?? undefined;
      // Another agent can come or go in the middle of a click, which must stay its sender's.
      if (session === null || !status.armed) status.armed = undefined;
      applyStatus();
      if (session === null) link.hello();
    },
    arm(session) {
      const wasGated = status.isGated;
      status.armed = session;
      if (!wasGated) applyStatus();
    },
    disarm(flush) {
      status.armed = undefined;
      if (flush || !merger.awaitsKeys) merger.flush();
      return merger.awaitsKeys;
    },
  };
}
