// The same few verbs for each client, each done in the way that is usual for that client.
import { setTimeout } from 'node:timers/promises';
import {
  chromium,
  type FileChooser as PlaywrightChooser,
  type Page as PlaywrightPage,
} from 'playwright-core';
import puppeteer, {
  type ElementHandle,
  type FileChooser,
  type KeyInput,
  type Page as PuppeteerPage,
} from 'puppeteer';

export const CLIENTS = ['Playwright', 'Puppeteer'] as const;
export type Client = (typeof CLIENTS)[number];

/** A selector is CSS. `iframe >> textarea` reaches into a frame. */
export interface Agent {
  click(selector: string, options?: { button?: 'right'; count?: 2 }): Promise<void>;
  /** Clicks, and waits for the next page to load. */
  follow(link: string): Promise<unknown>;
  clickAt(x: number, y: number): Promise<void>;
  hover(selector: string): Promise<void>;
  focus(selector: string): Promise<void>;
  /** Replaces the value of a field, or chooses in a select. */
  fill(selector: string, value: string): Promise<void>;
  /** Key by key, wherever the focus is. */
  type(text: string): Promise<void>;
  /** Such as "Enter" or "Control+b". */
  press(keys: string): Promise<void>;
  drag(from: string, onto: string): Promise<void>;
  /** Rests over the target before it lets go. */
  dragSlowly(from: string, onto: string): Promise<void>;
  upload(input: string, files: string[]): Promise<void>;
  /** Clicks, and waits for the file chooser. */
  openChooser(button: string): Promise<void>;
  choose(files: string[]): Promise<unknown>;
  /** Drops files as if from the desktop. */
  drop(zone: string, files: string[]): Promise<void>;
  evaluate(script: () => unknown): Promise<unknown>;
  waitFor(selector: string): Promise<unknown>;
}

export interface Connection {
  open(url: string): Promise<Agent>;
  close(): Promise<void>;
}

type Box = { x: number; y: number; width: number; height: number } | null;
type DragEvent = { type: 'dragEnter' | 'dragOver' | 'drop'; x: number; y: number };
type DragData = { items: []; files: string[]; dragOperationsMask: number };

function middleOf(box: Box) {
  if (!box) throw new Error('The element is not on screen');
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** SortableJS looks at the pointer every 50 ms, and ignores it for 30 ms after each swap. */
const REST_MS = 150;

type Mouse = PlaywrightPage['mouse'] | PuppeteerPage['mouse'];

async function carry(mouse: Mouse, from: Box, onto: Box, restMs: number): Promise<void> {
  const [start, end] = [middleOf(from), middleOf(onto)];
  await mouse.move(start.x, start.y);
  await mouse.down();
  await mouse.move(end.x, end.y, { steps: 10 });
  await setTimeout(restMs);
  await mouse.move(end.x, end.y);
  await mouse.up();
}

async function dropFiles(
  send: (event: DragEvent & { data: DragData }) => Promise<unknown>,
  zone: Box,
  files: string[],
): Promise<void> {
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await send({ type, ...middleOf(zone), data: { items: [], files, dragOperationsMask: 1 } });
}

function playwrightAgent(page: PlaywrightPage): Agent {
  let chooser: PlaywrightChooser;
  function find(selector: string) {
    const [outer = '', inner] = selector.split(' >> ');
    return inner ? page.frameLocator(outer).locator(inner) : page.locator(outer).first();
  }
  return {
    click: (selector, { button, count } = {}) =>
      find(selector).click({ button, clickCount: count }),
    follow: (link) => Promise.all([page.waitForEvent('load'), find(link).click()]),
    clickAt: (x, y) => page.mouse.click(x, y),
    hover: (selector) => find(selector).hover(),
    focus: (selector) => find(selector).focus(),
    async fill(selector, value) {
      const field = find(selector);
      if (await field.evaluate((node) => node.matches('select'))) await field.selectOption(value);
      else await field.fill(value);
    },
    type: (text) => page.keyboard.type(text),
    press: (keys) => page.keyboard.press(keys),
    drag: (from, onto) => find(from).dragTo(find(onto), { steps: 10 }),
    dragSlowly: async (from, onto) =>
      carry(page.mouse, await find(from).boundingBox(), await find(onto).boundingBox(), REST_MS),
    upload: (input, files) => find(input).setInputFiles(files),
    async openChooser(button) {
      [chooser] = await Promise.all([page.waitForEvent('filechooser'), find(button).click()]);
    },
    choose: (files) => chooser.setFiles(files),
    async drop(zone, files) {
      const cdp = await page.context().newCDPSession(page);
      const box = await find(zone).boundingBox();
      await dropFiles((event) => cdp.send('Input.dispatchDragEvent', event), box, files);
    },
    evaluate: (script) => page.evaluate(script),
    waitFor: (selector) => find(selector).waitFor(),
  };
}

function puppeteerAgent(page: PuppeteerPage): Agent {
  const { keyboard, mouse } = page;
  let chooser: FileChooser;
  async function locate(selector: string) {
    const [outer = '', inner] = selector.split(' >> ');
    if (!inner) return page.locator(outer);
    const frame = (await page.locator(outer).waitHandle()) as ElementHandle<HTMLIFrameElement>;
    return (await frame.contentFrame()).locator(inner);
  }
  const find = async (selector: string) => (await locate(selector)).waitHandle();
  // Its locators retry a click that fails, and would hide a refusal until they time out.
  const shown = async (selector: string) =>
    (await locate(selector)).setVisibility('visible').waitHandle();
  const box = async (selector: string) => (await shown(selector)).boundingBox();
  return {
    click: async (selector, options) => (await shown(selector)).click(options),
    follow: async (link) => Promise.all([page.waitForNavigation(), (await shown(link)).click()]),
    clickAt: (x, y) => mouse.click(x, y),
    hover: async (selector) => (await locate(selector)).hover(),
    focus: async (selector) => (await find(selector)).focus(),
    fill: async (selector, value) => (await locate(selector)).fill(value),
    type: (text) => keyboard.type(text),
    async press(keys) {
      const [key, ...modifiers] = keys.split('+').reverse() as [KeyInput, ...KeyInput[]];
      for (const modifier of modifiers) await keyboard.down(modifier);
      try {
        await keyboard.press(key);
      } finally {
        for (const modifier of modifiers) await keyboard.up(modifier);
      }
    },
    drag: async (from, onto) => carry(mouse, await box(from), await box(onto), 0),
    dragSlowly: async (from, onto) => carry(mouse, await box(from), await box(onto), REST_MS),
    upload: async (input, files) =>
      ((await find(input)) as ElementHandle<HTMLInputElement>).uploadFile(...files),
    async openChooser(button) {
      const control = await shown(button);
      [chooser] = await Promise.all([page.waitForFileChooser(), control.click()]);
    },
    choose: (files) => chooser.accept(files),
    async drop(zone, files) {
      const cdp = await page.createCDPSession();
      await dropFiles(
        (event) => cdp.send('Input.dispatchDragEvent', event),
        await box(zone),
        files,
      );
    },
    evaluate: (script) => page.evaluate(script),
    waitFor: shown,
  };
}

export async function connect(client: Client, endpoint: string): Promise<Connection> {
  if (client === 'Playwright') {
    const browser = await chromium.connectOverCDP(endpoint);
    const [context = await browser.newContext()] = browser.contexts();
    return {
      async open(url) {
        const page = await context.newPage();
        await page.goto(url);
        return playwrightAgent(page);
      },
      close: () => browser.close(),
    };
  }
  const browser = await puppeteer.connect({ browserWSEndpoint: endpoint, defaultViewport: null });
  return {
    async open(url) {
      const page = await browser.newPage();
      await page.goto(url);
      return puppeteerAgent(page);
    },
    close: () => browser.disconnect(),
  };
}
