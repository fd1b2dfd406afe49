import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { INPUT_GUARD_MS } from '../model/limits';

export interface InputGuard {
  /** False for a moment after what is shown appears or changes. */
  open: boolean;
  /** Wraps a click handler, so that it ignores a press that began before the guard opened. */
  counted(handler: () => void): (event: Event) => void;
}

/** Keeps input that was meant for something else from deciding. `shown` names what is on screen. */
export function useInputGuard(shown: string): InputGuard {
  const [reveals, setReveals] = useState(0);
  const [opened, setOpened] = useState<{ showing: string; at: number }>();
  const pressedAt = useRef<number | undefined>(undefined);
  const showing = `${shown}/${reveals}`;

  useEffect(() => {
    const open = () => setOpened({ showing, at: performance.now() });
    const timer = setTimeout(open, INPUT_GUARD_MS);
    return () => clearTimeout(timer);
  }, [showing]);

  useLayoutEffect(() => {
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    const press = (event: Event) => {
      pressedAt.current = event.timeStamp;
    };
    // The click that a release causes comes in the same task, and still needs the time of its press.
    const release = () => {
      const released = pressedAt.current;
      setTimeout(() => {
        if (pressedAt.current === released) pressedAt.current = undefined;
      });
    };
    const keyDown = (event: KeyboardEvent) => {
      const activates = event.key === 'Enter' || event.key === ' ';
      if (!event.repeat) press(event);
      else if (activates && event.target instanceof HTMLButtonElement) event.preventDefault();
    };
    const reveal = () => document.hidden || setReveals((count) => count + 1);
    addEventListener('pointerdown', press, options);
    addEventListener('keydown', keyDown, options);
    addEventListener('pointerup', release, options);
    addEventListener('keyup', release, options);
    addEventListener('visibilitychange', reveal, options);
    return () => listening.abort();
  }, []);

  const openedAt = opened?.showing === showing ? opened.at : Number.POSITIVE_INFINITY;
  return {
    open: Number.isFinite(openedAt),
    counted: (handler) => (event) => {
      if ((pressedAt.current ?? event.timeStamp) >= openedAt) handler();
    },
  };
}
