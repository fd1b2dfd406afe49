import { useEffect } from 'preact/hooks';
import { STAY_OPEN_LOCK } from '../model/names';

/** Keeps the worker from closing the approval window when nothing waits. */
export function useStayOpen(stays: boolean): void {
  useEffect(() => {
    if (!stays) return;
    const { promise, resolve } = Promise.withResolvers<void>();
    void navigator.locks.request(STAY_OPEN_LOCK, { mode: 'shared' }, () => promise);
    return resolve;
  }, [stays]);
}
