// `storage.session` outlives the worker but not the browser, never reaches the disk, and is closed
// to content scripts.
import browser from 'webextension-polyfill';

export type MemoryKey =
  | 'sessions'
  | 'sessionRules'
  | 'supervision'
  | 'holds'
  | 'relayed'
  | 'unsent'
  | 'taken'
  | 'sharings';

export function remember(key: MemoryKey, value: unknown): Promise<void> {
  return browser.storage.session.set({ [key]: value });
}

export function recall(): Promise<Partial<Record<MemoryKey, unknown>>> {
  return browser.storage.session.get(null);
}
