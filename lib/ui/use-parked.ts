import { type Twins, twinsIn } from '../policy/permits/parked';
import { undecidedIds, undecidedParked } from '../store/inbox';
import { useLoaded } from './use-loaded';

/** The parked actions that wait for a decision, oldest first. Absent until they have been read. */
export function useParked(recordsStamp: string): Twins[] | undefined {
  const ids = useLoaded(async () => (await undecidedIds()).join(), '', recordsStamp);
  return useLoaded(
    async () => (ids === undefined ? undefined : twinsIn(await undecidedParked())),
    '',
    ids,
  );
}
