// The same steps in the words of each real server, as a model would take them from a snapshot.
import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { DEVTOOLS_COMMAND, type McpHost, type Told } from './mcp';
import type { Person } from './person';

export type Call = [name: string, args: Record<string, unknown>];
export type FormField = [name: string, type: 'textbox' | 'checkbox' | 'combobox', value: string];

export interface Driver {
  open(url: string): Promise<Told>;
  snapshot: Call;
  screenshot: Call;
  click(name: string): Call;
  type(name: string, text: string): Call;
  typeAndEnter(name: string, text: string): Promise<Call>;
  select(name: string, option: string): Call;
  form(fields: FormField[]): Call;
  /** The person allows whatever must come before the upload itself. */
  upload(name: string, file: string, person: Person): Promise<Call>;
  evaluate(script: string): Call;
  acceptDialog: Call;
  /** The page after a call, got as a model would get it. */
  pageAfter(told: Told): Promise<string>;
  /** Takes up the tab that this result names as the current one. */
  follow(told: Told): void;
  /** Opens a tab, and gives the call that closes it. */
  openTab(url: string): Promise<Call>;
}

function finder(pattern: (name: string) => RegExp) {
  let page = '';
  return {
    read(told: Told) {
      expect(told.isError, told.text).toBe(false);
      page = told.text;
      return told;
    },
    find(name: string): string {
      const found = pattern(name).exec(page)?.[1];
      if (!found) throw new Error(`No "${name}" in:\n${page}`);
      return found;
    },
  };
}

const ROLE = '(?:button|textbox|checkbox|combobox|link)';

function playwright({ call }: McpHost): Driver {
  const { read, find } = finder((name) => new RegExp(`${ROLE} "${name}".*?\\[ref=(\\w+)\\]`));
  const on = (name: string) => ({ element: 'what the model calls it', target: find(name) });
  return {
    async open(url) {
      read(await call('browser_navigate', { url }));
      return read(await call('browser_snapshot'));
    },
    snapshot: ['browser_snapshot', {}],
    screenshot: ['browser_take_screenshot', { scale: 'css' }],
    click: (name) => ['browser_click', on(name)],
    type: (name, text) => ['browser_type', { ...on(name), text }],
    typeAndEnter: async (name, text) => ['browser_type', { ...on(name), text, submit: true }],
    select: (name, option) => ['browser_select_option', { ...on(name), values: [option] }],
    form: (fields) => [
      'browser_fill_form',
      { fields: fields.map(([name, type, value]) => ({ name, type, value, target: find(name) })) },
    ],
    async upload(name, file, person) {
      const [opened] = await Promise.all([call('browser_click', on(name)), person.allow(name)]);
      expect(opened).toMatchObject({
        isError: false,
        text: expect.stringContaining('File chooser'),
      });
      return ['browser_file_upload', { paths: [file] }];
    },
    evaluate: (script) => ['browser_evaluate', { function: script }],
    acceptDialog: ['browser_handle_dialog', { accept: true }],
    pageAfter: ({ text }) => readFile(/\[Snapshot\]\((.*)\)/.exec(text)?.[1] ?? text, 'utf8'),
    follow: () => undefined,
    async openTab(url) {
      read(await call('browser_tabs', { action: 'new', url }));
      return ['browser_tabs', { action: 'close' }];
    },
  };
}

function devtools({ call }: McpHost): Driver {
  const { read, find } = finder((name) => new RegExp(`uid=(\\w+) ${ROLE} "${name}`));
  const page: Record<string, unknown> = {};
  const on = (name: string) => ({ ...page, uid: find(name) });
  const selected = ({ text }: Told) => Number(/^(\d+): .*\[selected\]/m.exec(text)?.[1]);
  return {
    async open(url) {
      page.pageId = selected(read(await call('list_pages')));
      read(await call('navigate_page', { ...page, url }));
      return read(await call('take_snapshot', page));
    },
    snapshot: ['take_snapshot', page],
    screenshot: ['take_screenshot', page],
    click: (name) => ['click', on(name)],
    type: (name, value) => ['fill', { ...on(name), value }],
    async typeAndEnter(name, text) {
      await call('evaluate_script', { ...page, function: '(e) => e.focus()', args: [find(name)] });
      return ['type_text', { ...page, text, submitKey: 'Enter' }];
    },
    select: (name, value) => ['fill', { ...on(name), value }],
    form: (fields) => [
      'fill_form',
      { ...page, elements: fields.map(([name, , value]) => ({ uid: find(name), value })) },
    ],
    upload: async (name, file) => ['upload_file', { ...on(name), filePaths: [file] }],
    evaluate: (script) => ['evaluate_script', { ...page, function: script }],
    get acceptDialog(): Call {
      return ['handle_dialog', { ...page, action: 'accept' }];
    },
    pageAfter: async () => (await call('take_snapshot', page)).text,
    follow(told) {
      page.pageId = selected(told) || page.pageId;
    },
    async openTab(url) {
      page.pageId = selected(read(await call('new_page', { url })));
      return ['close_page', { ...page }];
    },
  };
}

export const PLAYWRIGHT_MCP = { title: 'Playwright MCP', words: [], drive: playwright };
export const DEVTOOLS_MCP = { title: 'DevTools MCP', words: DEVTOOLS_COMMAND, drive: devtools };
export const SERVERS = [PLAYWRIGHT_MCP, DEVTOOLS_MCP];
export type RealServer = (typeof SERVERS)[number];
