// The gate in one document, from the moment that an agent may be acting in it.

import type { WorkerMessage } from '../model/frame-messages';
import type { FrameControl } from '../model/relay-messages';
import { Authorship } from './catch/authorship';
import { askMainWorld } from './catch/call-stack';
import { Standing } from './catch/frame-status';
import { listen, WATCHED_EVENTS } from './catch/gated-events';
import { Interceptor } from './catch/interceptor';
import { WatchedTrees } from './catch/observed-trees';
import { SilentSubmits } from './catch/silent-submits';
import { Signal } from './catch/world-signals';
import { formOf } from './describe/form';
import { is, isElement, isRichText, navigationOf } from './dom';
import { Gathering } from './fold/merger';
import { HeldSteps } from './held-actions';
import { closeTabStep } from './kinds/close-tab';
import { scriptedSubmitStep } from './kinds/submit';
import { outline, showNotice } from './overlay';
import { answerChild, layoutOf } from './replay/frame-chain';
import { Replayer } from './replay/replayer';
import { EditLog } from './restore/edit-log';
import { FieldMemory } from './restore/field-memory';
import { FocusVeil } from './restore/focus-veil';
import { WorkerLink } from './worker-port';

const INTERRUPTED =
  'Interrupted: Countersign stopped before this action was decided, so it was not done. Try it again.';

export interface Frame extends FrameControl {
  handle(event: Event): void;
  hearMainWorld(signal: FocusEvent): void;
  /** Asks the worker whether the tab is supervised. */
  wake(): void;
  /** `document.open()` erases every listener on the window. */
  listenAgain(): void;
}

export function createFrame(listenToGatedEvents: () => void): Frame {
  const standing = new Standing();
  const authorship = new Authorship(standing, () => steps.forbidsSubmit);
  const memory = new FieldMemory();
  const link = new WorkerLink(hearWorker, loseWorker);
  const replayer = new Replayer((message) => link.send(message));
  const gathering = new Gathering(
    (step, author) => steps.add(step, author),
    (on) => link.send({ type: 'gathering', on }),
  );
  const steps = new HeldSteps({
    send: (message) => link.send(message),
    onBlocked(author) {
      gathering.discard(author);
      memory.refillEmptied();
    },
    async run(id, step, isUnchanged) {
      const keepsFocus = 'typing' in step && standing.supervised;
      authorship.noteRan();
      const ran = await replayer.run(id, step, isUnchanged, keepsFocus);
      veil.afterReplay(step.element);
      memory.noteRan(step.element, ran);
      return ran;
    },
  });
  let root = document.documentElement;
  const editLog = new EditLog(() => {
    trees.noteChange();
    if (root !== document.documentElement) listenAgain();
  });
  const trees = new WatchedTrees(memory, editLog, handle);
  const silentSubmits = new SilentSubmits();
  const isBusy = () => !steps.isEmpty || !gathering.isEmpty;
  const veil: FocusVeil = new FocusVeil({
    isBusy,
    awaits: (element) => gathering.has(element) || steps.awaits(element),
  });
  const interceptor = new Interceptor({
    authorship,
    replayer,
    memory,
    editLog,
    hold: (step, author, closes) => gathering.add(step, author, closes),
    follow(read, author) {
      gathering.flush();
      return steps.follow(read, author);
    },
    veil,
    isBusy,
    isHolding,
    isGathering: (element) => gathering.isOpenOn(element),
    reach: (element) => trees.reach(element),
    noteFormData: (form, author) => silentSubmits.noteFormData(form, author),
  });

  function isHolding(element: Element): boolean {
    return gathering.has(element) || steps.isHolding(element);
  }

  function handle(event: Event): void {
    // A script that outlives its extension would block the tab for good.
    if (standing.isGated && (chrome.runtime?.id || standing.driver)) interceptor.handle(event);
  }

  function onNavigate(event: Event): void {
    const submit = standing.isGated && silentSubmits.behind(event);
    if (!submit) return;
    event.preventDefault();
    gathering.add(scriptedSubmitStep(submit.form, 'submit'), submit.author, 'now');
  }

  function onPageHide(): void {
    link.close();
  }

  function listenAgain(): void {
    root = document.documentElement;
    listenToGatedEvents();
    if (!standing.isGated) return;
    listen(window, WATCHED_EVENTS, handle);
    addEventListener('message', answerChild, true);
    addEventListener('pagehide', onPageHide, true);
    navigationOf()?.addEventListener('navigate', onNavigate);
  }

  function applyStanding(): void {
    if (standing.isGated) {
      listenAgain();
      askMainWorld('hook');
      trees.start();
    } else {
      // What was held until the worker answered is the person's, and must not fall behind their next keys.
      gathering.flush();
      trees.stop();
      showNotice('');
      if (steps.isEmpty) link.close();
    }
  }

  function hearWorker(message: WorkerMessage): void {
    if (message.type === 'standing') {
      if (standing.learn(message.supervised)) applyStanding();
      else if (!standing.isGated && steps.isEmpty) link.close();
    } else if (message.type === 'notice') showNotice(message.text);
    else if (message.type === 'flush') gathering.flush();
    else if (message.type === 'gathering-elsewhere') replayer.isAgentElsewhere = message.on;
    else if (message.type === 'input-sent') replayer.inputSent(message.ok);
    else if (message.type === 'outline' || message.type === 'measure')
      void show(message.type, message.id);
    else steps.hear(message);
  }

  async function show(how: 'outline' | 'measure', id: string): Promise<void> {
    const element = steps.elementOf(id);
    if (how === 'measure')
      link.send({ type: 'measured', id, layout: element && (await layoutOf(element)) });
    else if (element) outline(element);
  }

  function loseWorker(): void {
    replayer.inputSent(false);
    replayer.isAgentElsewhere = false;
    if (steps.loseAll().some(({ session }) => session === undefined)) showNotice(INTERRUPTED);
  }

  function hearMainWorld(event: FocusEvent): void {
    const { detail: signal, relatedTarget } = event;
    if (signal === Signal.opened) listenAgain();
    if (signal === Signal.ready && standing.isGated) askMainWorld('hook');
    if (!standing.isGated) return;
    if (signal === Signal.close || signal === Signal.submit) {
      const author = authorship.ofScript();
      const form = isElement(relatedTarget) && formOf(relatedTarget);
      const step = form ? scriptedSubmitStep(form, 'submit') : window === top && closeTabStep();
      if (!author || !step) return;
      event.preventDefault();
      gathering.add(step, author, 'now');
    } else if (isElement(relatedTarget)) {
      const field = is(relatedTarget, 'option') ? relatedTarget.closest('select') : relatedTarget;
      if (signal === Signal.reach) interceptor.announced = relatedTarget;
      else if (!field?.isConnected || !('form' in field || isRichText(field))) return;
      else if (isRichText(field)) interceptor.script.watchEditor(field, authorship.ofScript());
      else memory.noteWrite(field, () => !!authorship.ofScript(), isHolding(field));
      trees.reach(relatedTarget);
    }
  }

  // In an ordinary browser the page is left alone until the worker says that it is supervised.
  if (navigator.webdriver || standing.driver !== undefined) applyStanding();

  return {
    handle,
    hearMainWorld,
    listenAgain,
    wake: () => link.hello(),
    drive(session) {
      standing.driver = session ?? undefined;
      // Another agent can come or go in the middle of a click, which must stay its sender's.
      if (session === null || !standing.armed) standing.armed = undefined;
      applyStanding();
      if (session === null) link.hello();
    },
    arm(session) {
      const wasGated = standing.isGated;
      standing.armed = session;
      if (!wasGated) applyStanding();
    },
    disarm(flush) {
      standing.armed = undefined;
      if (flush || !gathering.awaitsKeys) gathering.flush();
      return gathering.awaitsKeys;
    },
  };
}
