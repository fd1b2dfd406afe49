import { expect, test } from 'vitest';
import { PERMIT_ARGUMENTS, permitRequest } from '../../../lib/mcp/permit-request';

const clean = { purpose: 'Tidy up', site: 'mail.example.com', effect: 'destroy', count: 20 };

test('arguments as models write them give the same request as clean ones', () => {
  const written = { ...clean, site: ' Mail.Example.com/inbox ', effect: 'Destroy', count: '20' };
  expect(permitRequest({ ...written, items: null })).toEqual(permitRequest(clean));
  expect(permitRequest({ ...clean, recipients: 'ada@example.com' })).toEqual(
    permitRequest({ ...clean, items: ['ada@example.com', 'ada@example.com '] }),
  );
});

test.each([
  [{ purpose: ' ' }, '"purpose"'],
  [{ site: '*.com' }, 'public suffix'],
  [{ effect: 'money' }, 'No permit covers money or security'],
  [{ effect: 'security' }, 'No permit covers money or security'],
  [{ count: 0 }, 'from 1 to 1000'],
  [{ count: 2.5 }, '"count"'],
  [{ count: 1001 }, '"count"'],
  [{ items: [''] }, '"items"'],
])('%j is refused with its cause', (wrong, cause) => {
  expect(() => permitRequest({ ...clean, ...wrong })).toThrow(cause);
});

test('the agent is told how its items are matched', () => {
  expect(PERMIT_ARGUMENTS.items.description).toContain('matched whole, as the page shows it');
});
