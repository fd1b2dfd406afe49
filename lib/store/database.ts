import {
  type DBSchema,
  type IDBPDatabase,
  type IDBPTransaction,
  openDB,
  type StoreNames,
} from 'idb';
import type { Rule } from '../model/policy';
import type { ActionRecord } from '../model/record';
import type { Run } from '../model/session';

export const DATABASE_NAME = 'countersign';

export type RecordIndex = 'outcome' | 'session' | 'run' | 'site' | 'agent' | 'kind';

export interface Schema extends DBSchema {
  records: { key: string; value: ActionRecord; indexes: Record<RecordIndex, IDBValidKey[]> };
  /** For each action that waits, the record that will stand if the worker dies first. */
  pending: { key: string; value: ActionRecord };
  rules: { key: string; value: Rule };
  runs: { key: string; value: Run };
  state: { key: 'settings' | 'halts' | 'unattendedRun'; value: unknown };
}

export type Database = IDBPDatabase<Schema>;
type Migration = (
  db: Database,
  transaction: IDBPTransaction<Schema, StoreNames<Schema>[], 'versionchange'>,
) => void;

/** Entry N takes the database from version N to N + 1. Append; never edit one that has shipped. */
const MIGRATIONS: Migration[] = [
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
];

export const DATABASE_VERSION = MIGRATIONS.length;

let connection: Promise<Database> | undefined;

/** Opens the database on first use, and again after the browser has closed it. */
export function database(): Promise<Database> {
  connection ??= openDB<Schema>(DATABASE_NAME, DATABASE_VERSION, {
    upgrade(db, oldVersion, _newVersion, transaction) {
      for (const migrate of MIGRATIONS.slice(oldVersion)) migrate(db, transaction);
    },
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
