import { Kind } from '../model/action';
import { Outcome } from '../model/record';
import type { RecordFilter } from '../store/records';
import { dateInputValue, startOfDay, startOfInputDay } from './days';
import type { Query } from './route';

export type RecordsView = 'history' | 'audit';

const HISTORY_DAYS = 14;

/** The history begins two weeks ago unless the query says otherwise, as an empty `from` does. */
export const withDefaults = (view: RecordsView, query: Query, now: number): Query =>
  view === 'history' ? { from: dateInputValue(startOfDay(now, -HISTORY_DAYS)), ...query } : query;

export function filterOf(view: RecordsView, query: Query): RecordFilter {
  const dayAfter = startOfInputDay(query.to, 1);
  return {
    withoutAutomatic: view === 'history',
    decisionsOnly: !!query.mine,
    blocked: !!query.blocked,
    outcome: Outcome.safeParse(query.outcome).data,
    kind: Kind.safeParse(query.kind).data,
    within: query.site?.trim(),
    agent: query.agent,
    session: query.session,
    search: query.search,
    from: startOfInputDay(query.from),
    to: dayAfter && dayAfter - 1,
  };
}
