import { test } from 'vitest';
import { auditPages } from '../support/audit-pages';

test('no page has an axe-core violation or spills sideways', () => auditPages('en'), 240_000);
