import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';

/** While a field has an edit that is not saved, closing the page asks, and leaving the view calls `onLeave`. */
export function useUnsaved(isUnsaved: boolean, onLeave: () => void): void {
  const leave = useRef<(() => void) | undefined>(undefined);
  leave.current = isUnsaved ? onLeave : undefined;
  useLayoutEffect(() => () => leave.current?.(), []);
  useEffect(() => {
    const ask = (event: Event) => leave.current && event.preventDefault();
    addEventListener('beforeunload', ask);
    return () => removeEventListener('beforeunload', ask);
  }, []);
}
