// Runs in every frame of every tab, so in ordinary browsing it only takes its place among the listeners.
import { FRAME_GLOBAL } from '../model/names';
import type { FrameControl } from '../model/relay-messages';
import { hasRelay } from './catch/frame-status';
import { GATED_EVENTS, listen } from './catch/gated-events';
import { TO_GATE } from './catch/world-signals';
import { type Gate, gateIn, mustCheckIn } from './check-in';
import type { FrameGate } from './frame';
import { loadFrame } from './load-frame';

export function startGate(): void {
  const existing = gateIn();
  // A blank frame keeps its window, and so this script, for the first page that it loads.
  if (existing?.isAlive()) existing.renew();
  else installGate();
}

function installGate(): void {
  let loaded: ReturnType<typeof loadFrame> | undefined;
  let frame: FrameGate | undefined;
  /** The worker or the relay has spoken to this frame. */
  let isInReach = false;
  const handle = (event: Event) => {
    frame?.handle(event);
    if (event.type !== 'input' && event.type !== 'change') return;
    // An agent may come to this page after the person has typed a password.
    loaded ??= loadFrame();
    loaded.noteEdit(event, isInReach || hasRelay() || navigator.webdriver || mustCheckIn());
  };
  const awake = () => {
    loaded ??= loadFrame();
    frame ??= loaded.createFrame(listenFirst);
    return frame;
  };

  function reached(): FrameGate {
    const woken = awake();
    isInReach = true;
    loaded?.tellKeptSecrets();
    return woken;
  }

  function listenFirst(): void {
    listen(window, GATED_EVENTS, handle);
    addEventListener('pageshow', onPageShow, true);
  }

  /** The tab may have become supervised while this page was in the back/forward cache. */
  function onPageShow({ persisted, isTrusted }: PageTransitionEvent): void {
    if (persisted && isTrusted) awake().wake();
  }

  function begin(): void {
    listenFirst();
    if (hasRelay()) awake();
    if (mustCheckIn() || (navigator.webdriver && !hasRelay())) awake().wake();
  }

  performance.addEventListener(TO_GATE, (event) => {
    event.stopImmediatePropagation();
    const { detail } = event as CustomEvent<unknown>;
    if (typeof detail === 'string') loaded?.hearStack(detail);
    else frame?.hearMainWorld(event as FocusEvent);
  });

  const gate: Gate & FrameControl = {
    // Not read sooner: the first use of `chrome.runtime` is a third of what this script costs a frame.
    isAlive: () => !!chrome.runtime?.id,
    renew() {
      frame?.listenAgain();
      begin();
    },
    wake() {
      listenFirst();
      reached().wake();
    },
    drive: (session, tab) => reached().drive(session, tab),
    arm: (session) => awake().arm(session),
    disarm: (flush) => awake().disarm(flush),
    readAgain: () => frame?.readAgain(),
  };
  Reflect.set(globalThis, FRAME_GLOBAL, gate);
  begin();
}
