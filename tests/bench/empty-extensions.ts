import path from 'node:path';

const fixture = (name: string) => path.resolve(import.meta.dirname, '../fixtures', name);

export const EMPTY_SCRIPTS = fixture('empty-scripts');
/** Chrome takes every request through its own process once any extension may block one. */
export const EMPTY_BLOCKER = fixture('empty-blocker');
