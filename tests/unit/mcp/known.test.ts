import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { said, textOf } from '../../../lib/mcp/result';
import { devtools } from '../../../lib/mcp/servers/devtools';
import { knownServer, newPictures, planFor } from '../../../lib/mcp/servers/known';
import { playwright } from '../../../lib/mcp/servers/playwright';
import { scratchFolder } from '../../support/scratch';

const never = () => false;

test.each([
  [playwright, 'browser_snapshot', {}, 'read'],
  [playwright, 'browser_snapshot', { filename: '' }, 'read'],
  [playwright, 'browser_navigate', { url: 'example.com' }, 'read'],
  [playwright, 'browser_tabs', { action: 'select', index: 1 }, 'read'],
  [playwright, 'browser_tabs', { action: 'close' }, 'act'],
  [playwright, 'browser_evaluate', { function: '1' }, 'act'],
  [playwright, 'browser_evaluate', { function: '1', filename: '.bashrc' }, undefined],
  [playwright, 'browser_snapshot', { filename: 'AGENTS.md' }, undefined],
  [playwright, 'browser_snapshot', { _meta: { cwd: '/' } }, undefined],
  [playwright, 'browser_navigate', { url: ' Java\nScript:send()' }, undefined],
  [playwright, 'browser_tabs', { action: 'new', url: 'javascript:send()' }, undefined],
  [playwright, 'browser_run_code_unsafe', { code: '1' }, undefined],
  [playwright, 'browser_route', { pattern: '**' }, undefined],
  [playwright, 'browser_storage_state', {}, undefined],
  [playwright, 'constructor', {}, undefined],
  [playwright, 'click', { uid: '1' }, undefined],
  [devtools, 'navigate_page', { pageId: 1, url: 'https://example.com' }, 'read'],
  [devtools, 'navigate_page', { pageId: 1, type: 'reload', initScript: 'send()' }, undefined],
  [devtools, 'evaluate_script', { pageId: 1, sourcePath: '/tmp/x.js' }, undefined],
  [devtools, 'evaluate_script', { function: '1', serviceWorkerId: 'sw-1' }, undefined],
  [devtools, 'emulate', { pageId: 1, extraHttpHeaders: '{}' }, undefined],
  [devtools, 'install_extension', { path: '/tmp/x' }, undefined],
])('%#: what the wrapper makes of a call', (server, name, args, type) => {
  expect(planFor(server, { name, arguments: args }, never)?.type).toBe(type);
});

test('only the two servers are known', () => {
  expect(['Playwright', 'chrome_devtools', 'other'].map(knownServer)).toEqual([
    playwright,
    devtools,
    undefined,
  ]);
});

test('a screenshot is saved unasked only as a picture that replaces none of the user’s', () => {
  const folder = scratchFolder();
  const maySave = newPictures(() => [folder]);
  const plan = (filename: string) =>
    planFor(playwright, { name: 'browser_take_screenshot', arguments: { filename } }, maySave)
      ?.type;
  writeFileSync(path.join(folder, 'logo.png'), '');
  expect(['logo.png', 'logo.jpg', 'package.json', 'shot.png'].map(plan)).toEqual([
    undefined,
    undefined,
    undefined,
    'read',
  ]);
  writeFileSync(path.join(folder, 'shot.png'), '');
  expect(plan('shot.png')).toBe('read');
});

test('after a refused closing, the tab is chosen again once Playwright lists it', async () => {
  const plan = planFor(playwright, { name: 'browser_tabs', arguments: { action: 'close' } }, never);
  const both = '- 0: [Orders](a)\n- 1: (current) [Kept](b)';
  const answers = [both, 'Error: Tab 1 not found', 'Error: Tab 1 not found', both];
  const calls: unknown[] = [];
  const restore = await (plan?.type === 'act' ? plan : undefined)?.remember?.(async (call) => {
    calls.push(call.arguments);
    return said(answers.shift() ?? '');
  });
  expect(textOf((await restore?.()) ?? said(''))).toContain('1: (current) [Kept]');
  expect(calls.slice(1)).toEqual(Array(3).fill({ action: 'select', index: 1 }));
});
