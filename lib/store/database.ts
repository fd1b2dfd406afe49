import {
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  type OpenDBCallbacks,
  openDB,
  type StoreNames,
} from 'idb';
import type { Permit } from '../model/permit';
import type { Rule } from '../model/policy';
import type { ActionRecord } from '../model/record';
import type { Run } from '../model/session';

export const DATABASE_NAME = 'countersign';

export type RecordIndex = 'outcome' | 'session' | 'run' | 'site' | 'agent' | 'kind';

/** Stands for a parked record, so that the Inbox need not read the whole history. */
export interface InboxEntry {
  id: string;
  decidedAt?: number;
  /** Its agent has been told the decision. */
  isTold?: boolean;
}

export interface Schema extends DBSchema {
  records: { key: string; value: ActionRecord; indexes: Record<RecordIndex, IDBValidKey[]> };
  /** For each action that waits, the record that will stand if the worker dies first. */
  pending: { key: string; value: ActionRecord };
  rules: { key: string; value: Rule };
  permits: { key: string; value: Permit };
  inbox: { key: string; value: InboxEntry };
  runs: { key: string; value: Run };
  state: { key: 'settings' | 'halts' | 'unattendedRun'; value: unknown };
}

export type Database = IDBPDatabase<Schema>;
type Upgrade = IDBPTransaction<Schema, StoreNames<Schema>[], 'versionchange'>;
/** It may await the transaction's requests and nothing else, or the transaction commits early. */
export type Migration = (db: Database, transaction: Upgrade) => void | Promise<void>;

/** Entry N takes the database from version N to N + 1. Append; never edit one that has shipped. */
export const MIGRATIONS: Migration[] = [
  (db) => {
    const records = db.createObjectStore('records', { keyPath: 'id' });
    const order = ['outcome', 'at', 'proposedAt', 'id'];
    records.createIndex('outcome', order);
    records.createIndex('session', ['session.id', ...order]);
    records.createIndex('run', ['session.run', ...order]);
    records.createIndex('site', ['site', ...order]);
    records.createIndex('agent', ['session.agent', ...order]);
    records.createIndex('kind', ['action.kind', ...order]);
    db.createObjectStore('pending', { keyPath: 'id' });
    db.createObjectStore('rules', { keyPath: 'id' });
    db.createObjectStore('runs', { keyPath: 'id' });
    db.createObjectStore('state');
  },
  // It also keeps out an older build, which would drop the terms for one control.
  async (db, transaction) => {
    db.createObjectStore('permits', { keyPath: 'id' });
    const inbox = db.createObjectStore('inbox', { keyPath: 'id' });
    const byOutcome = transaction.objectStore('records').index('outcome');
    const parked = await byOutcome.getAllKeys(IDBKeyRange.bound(['parked'], ['parked', []]));
    await Promise.all(parked.map((id) => inbox.put({ id })));
  },
];

/** Brings the database up to date, through every step that it lacks or through none. */
export async function openMigrated(
  migrations: Migration[],
  callbacks?: Omit<OpenDBCallbacks<Schema>, 'upgrade'>,
): Promise<Database> {
  let failure: unknown;
  try {
    return await openDB<Schema>(DATABASE_NAME, migrations.length, {
      ...callbacks,
      async upgrade(db, oldVersion, _newVersion, transaction) {
        // The opening fails with it, and reports that.
        transaction.done.catch(() => {});
        try {
          for (const migrate of migrations.slice(oldVersion)) await migrate(db, transaction);
        } catch (error) {
          failure = error;
          if (!transaction.error) transaction.abort();
        }
      },
    });
  } catch (error) {
    if (error instanceof DOMException && error.name === 'VersionError')
      throw new Error('A newer Countersign wrote these rules and records. Update this one.');
    throw failure ?? error;
  }
}

let connection: Promise<Database> | undefined;

/** Opens the database on first use, and again after the browser has closed it. */
export function database(): Promise<Database> {
  connection ??= openMigrated(MIGRATIONS, {
    blocking: () => void closeDatabase(),
    terminated() {
      connection = undefined;
    },
  }).catch((error) => {
    connection = undefined;
    throw error;
  });
  return connection;
}

export async function closeDatabase(): Promise<void> {
  const closing = connection;
  connection = undefined;
  (await closing)?.close();
}
