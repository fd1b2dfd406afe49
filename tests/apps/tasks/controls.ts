import type { Locator, Page } from 'playwright-core';

type Role = Parameters<Page['getByRole']>[0];

const byRole = (role: Role) => (within: Page | Locator, name: string | RegExp) =>
  within.getByRole(role, { name, exact: true });

export const button = byRole('button');
export const link = byRole('link');
export const menuItem = byRole('menuitem');
export const textbox = byRole('textbox');
