import { useEffect, useMemo, useState } from 'preact/hooks';
import { toastError } from './toast';

/**
 * What `load` gave last. A new `subject` drops any answer still on its way. A new `stamp` reads the
 * same subject again, one read at a time, so that a busy agent cannot keep the page from settling.
 */
export function useLoaded<T>(load: () => Promise<T>, subject: string, stamp: unknown) {
  const [value, setValue] = useState<T>();
  const reader = useMemo(() => ({ wanted: true, reading: false, outdated: false }), [subject]);

  useEffect(
    () => () => {
      reader.wanted = false;
    },
    [reader],
  );
  useEffect(() => {
    const catchUp = async () => {
      reader.reading = true;
      while (reader.outdated && reader.wanted) {
        reader.outdated = false;
        await load().then((loaded) => reader.wanted && setValue(() => loaded), toastError);
      }
      reader.reading = false;
    };
    reader.outdated = true;
    if (!reader.reading) catchUp();
  }, [reader, stamp]);
  return value;
}
