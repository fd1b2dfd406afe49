// Reading the history. Every index is [field, outcome, time], so a query merges one range for each
// outcome that it wants, and reads no record that another outcome or field value would rule out.
import type { Kind } from '../model/action';
import { type ActionRecord, Outcome, wasAllowed } from '../model/record';
import { database, type RecordIndex } from './database';
import { searchFor } from './search';
import { hostIsWithin, recordIsWithin } from './site-filter';

/** What is absent or empty does not narrow. */
export interface RecordFilter {
  /** Only what a person allowed or refused. */
  decisionsOnly?: boolean;
  /** Leaves out what a rule, a consent or the mode let pass. */
  withoutAutomatic?: boolean;
  /** Only what did not run. */
  blocked?: boolean;
  outcome?: Outcome;
  kind?: Kind;
  site?: string;
  /** A site as a deny rule takes it, so with its subdomains and any port. */
  within?: string;
  agent?: string;
  session?: string;
  run?: string;
  /** Milliseconds since the epoch, both inclusive. */
  from?: number;
  to?: number;
  /** Every word must occur, in any letter case and with or without accents. */
  search?: string;
  /** The words that a list shows for a record, for the search to look in too. */
  wordsOf?(record: ActionRecord): string;
}

/** A record's place in time. */
export type Cursor = [at: number, proposedAt: number, id: string];

export interface RecordPage {
  records: ActionRecord[];
  /** Pass as `before` for the next page. Absent on the last. */
  next?: Cursor;
}

type FilterField = Exclude<RecordIndex, 'outcome'>;

/** Most selective first: a query walks the index of the first one that it names. */
const FIELDS: [FilterField, (record: ActionRecord) => string | undefined][] = [
  ['session', (record) => record.session.id],
  ['run', (record) => record.session.run],
  ['site', (record) => record.site],
  ['agent', (record) => record.session.agent],
  ['kind', (record) => record.action.kind],
];

/** Arrays sort after every other key. */
const LAST: IDBValidKey = [];
const EXPORT_PAGE = 500;

const cursorOf = ({ at, proposedAt, id }: ActionRecord): Cursor => [at, proposedAt, id];

const outcomesOf = ({ decisionsOnly, withoutAutomatic, blocked, outcome }: RecordFilter) =>
  Outcome.options.filter(
    (each) =>
      (!outcome || each === outcome) &&
      !(blocked && wasAllowed(each)) &&
      !(withoutAutomatic && each === 'allowed-by-rule') &&
      (!decisionsOnly || each === 'allowed' || each === 'refused'),
  );

/** The index to walk, and the values of its field to walk it for. */
async function walkOf(filter: RecordFilter): Promise<[RecordIndex, string[][]]> {
  const { within, session, run } = filter;
  if (within && !session && !run) {
    const hosts = (await listSites()).filter((host) => hostIsWithin(within, host));
    return ['site', ['', ...hosts].map((host) => [host])];
  }
  const [field] = FIELDS.find(([each]) => filter[each]) ?? [];
  return field ? [field, [[filter[field] ?? '']]] : ['outcome', [[]]];
}

/** Newest first. */
export async function queryRecords(
  filter: RecordFilter,
  { before, limit }: { before?: Cursor; limit: number },
): Promise<RecordPage> {
  const oldest = [filter.from ?? -Infinity];
  const until = [filter.to ?? Infinity, LAST];
  const newest = before && indexedDB.cmp(before, until) < 0 ? before : until;
  if (indexedDB.cmp(oldest, newest) >= 0) return { records: [] };

  const named = FIELDS.filter(([field]) => filter[field]);
  const found = searchFor(filter.search ?? '', filter.wordsOf);
  const matches = (record: ActionRecord) =>
    named.every(([name, read]) => read(record) === filter[name]) &&
    (!filter.within || recordIsWithin(filter.within, record)) &&
    found(record);
  const [walked, prefixes] = await walkOf(filter);
  const index = (await database()).transaction('records').store.index(walked);
  const heads = await Promise.all(
    prefixes.flatMap((prefix) =>
      outcomesOf(filter).map((outcome) => {
        const key = (time: IDBValidKey[]) => [...prefix, outcome, ...time];
        return index.openCursor(IDBKeyRange.bound(key(oldest), key(newest), false, true), 'prev');
      }),
    ),
  );

  const records: ActionRecord[] = [];
  for (;;) {
    const head = heads.reduce(
      (best, each) =>
        each && (!best || indexedDB.cmp(cursorOf(each.value), cursorOf(best.value)) > 0)
          ? each
          : best,
      null,
    );
    if (!head) return { records };
    const record = head.value;
    if (matches(record)) {
      const last = records.at(-1);
      if (last && records.length >= limit) return { records, next: cursorOf(last) };
      records.push(record);
    }
    heads[heads.indexOf(head)] = await head.continue();
  }
}

export async function getRecord(id: string): Promise<ActionRecord | undefined> {
  return (await database()).get('records', id);
}

/** Every match, newest first, read a page at a time. */
export async function* eachRecord(filter: RecordFilter): AsyncGenerator<ActionRecord> {
  let before: Cursor | undefined;
  do {
    const page = await queryRecords(filter, { before, limit: EXPORT_PAGE });
    yield* page.records;
    before = page.next;
  } while (before);
}

async function distinct(field: FilterField): Promise<string[]> {
  const values: string[] = [];
  let cursor = await (await database()).transaction('records').store.index(field).openKeyCursor();
  while (cursor) {
    const value = String(cursor.key[0]);
    if (value) values.push(value);
    cursor = await cursor.continue([value, LAST]);
  }
  return values;
}

export const listSites = (): Promise<string[]> => distinct('site');
export const listAgents = (): Promise<string[]> => distinct('agent');

/** The distinct reasons of the latest refusals, newest first. */
export async function recentReasons(limit = 5): Promise<string[]> {
  const { records } = await queryRecords({ outcome: 'refused' }, { limit: 50 });
  return [...new Set(records.flatMap(({ reason }) => reason ?? []))].slice(0, limit);
}
