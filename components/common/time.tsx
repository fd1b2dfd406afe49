import { fullTime, relativeTime } from '../../lib/ui/format';
import { useNow } from '../../lib/ui/use-now';

export function Time({ at }: { at: number }) {
  return (
    <time dateTime={new Date(at).toISOString()} title={fullTime(at)}>
      {relativeTime(at, useNow(30_000))}
    </time>
  );
}
