// A database as plain data, written and read with nothing of the product's, so that a stored one
// stays as its version left it. Each function stands alone, so that a page can evaluate it.

export interface Dump {
  name: string;
  version: number;
  stores: Record<
    string,
    {
      keyPath: string | string[] | null;
      indexes: Record<string, string | string[]>;
      rows: Record<string, unknown>;
    }
  >;
}

/** Replaces the database of that name. */
export function restoreDump({ name, version, stores }: Dump): Promise<void> {
  return new Promise((resolve, reject) => {
    indexedDB.deleteDatabase(name);
    const opening = indexedDB.open(name, version);
    opening.onupgradeneeded = () => {
      for (const [storeName, { keyPath, indexes, rows }] of Object.entries(stores)) {
        const store = opening.result.createObjectStore(storeName, { keyPath });
        for (const [index, path] of Object.entries(indexes)) store.createIndex(index, path);
        for (const [key, row] of Object.entries(rows)) store.add(row, keyPath ? undefined : key);
      }
    };
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => resolve(opening.result.close());
  });
}

export async function takeDump(name: string): Promise<Dump> {
  const resultOf = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  const db = await resultOf(indexedDB.open(name));
  const dump: Dump = { name, version: db.version, stores: {} };
  for (const storeName of db.objectStoreNames) {
    const store = db.transaction(storeName).objectStore(storeName);
    const indexes = [...store.indexNames].map((index) => [index, store.index(index).keyPath]);
    const [keys, rows] = await Promise.all([
      resultOf(store.getAllKeys()),
      resultOf(store.getAll()),
    ]);
    dump.stores[storeName] = {
      keyPath: store.keyPath,
      indexes: Object.fromEntries(indexes),
      rows: Object.fromEntries(keys.map((key, i) => [key, rows[i]])),
    };
  }
  db.close();
  return dump;
}
