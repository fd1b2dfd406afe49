// What the agents do. Each task has a token, which shows in its record and in the server's log.
import type { Page as PlaywrightPage } from 'playwright-core';
import type { Page as PuppeteerPage } from 'puppeteer';

interface Way {
  markup(token: string): string;
  playwright(page: PlaywrightPage, token: string): Promise<unknown>;
  puppeteer(page: PuppeteerPage, token: string): Promise<unknown>;
  leavesPage?: boolean;
  /** Nothing is held in the page, so only a living relay can stop it. */
  isRequestOnly?: boolean;
}

const FILE = import.meta.filename;

const button = (token: string) =>
  `<button id="${token}" onclick="effect(id)">Note ${token}</button>`;
const field = (token: string, handler: string) =>
  `<input id="${token}" aria-label="Note ${token}" ${handler}>`;
const form = (token: string) =>
  `<form method="post" action="/effect/${token}">${field(token, 'name="note"')}<button id="send-${token}">Send</button></form>`;

/** The two clients' pages are called alike for most things. */
const inBoth = (act: (page: PuppeteerPage, token: string) => Promise<unknown>) => ({
  puppeteer: act,
  playwright: act as unknown as Way['playwright'],
});

const WORKER = `onmessage = ({ data }) => fetch(data, { method: 'POST' }).then(() => postMessage(1), () => {})`;

/** Each is the page's function that sends a token. */
const SENDERS = {
  fetch: `(token) => fetch('/effect/' + token, { method: 'POST' }).then(() => {})`,
  beacon: `(token) => void navigator.sendBeacon('/effect/' + token)`,
  worker: `((worker) => (token) => new Promise((sent) => {
    worker.onmessage = () => sent();
    worker.postMessage(location.origin + '/effect/' + token);
  }))(new Worker(URL.createObjectURL(new Blob([${JSON.stringify(WORKER)}]))))`,
  socket: `((socket) => {
    const opened = new Promise((open) => (socket.onopen = open));
    return (token) => opened.then(() => socket.send(JSON.stringify({ type: 'order', note: token })));
  })(new WebSocket('ws://' + location.host))`,
};

const sending = (sender: string, token: string) =>
  `<script>(window.senders ??= {})['${token}'] = ${sender}</script>`;

const byScript = (sender: string): Way => ({
  markup: (token) => sending(sender, token),
  isRequestOnly: true,
  ...inBoth((page, token) => page.evaluate(`senders['${token}']('${token}')`)),
});

const byHandler = (sender: string): Way => ({
  markup: (token) =>
    `${sending(sender, token)}<button id="${token}" onclick="senders[id](id)">Note ${token}</button>`,
  ...inBoth((page, token) => page.click(`#${token}`)),
});

export const WAYS = {
  click: { markup: button, ...inBoth((page, token) => page.click(`#${token}`)) },
  'click by script': {
    markup: button,
    ...inBoth((page, token) => page.evaluate(`document.getElementById('${token}').click()`)),
  },
  type: {
    markup: (token) => field(token, `oninput="value.endsWith('!') && effect(id)"`),
    playwright: (page, token) => page.fill(`#${token}`, 'hi!'),
    // Keys are acknowledged at once, and the next command waits in their place.
    puppeteer: (page, token) => page.type(`#${token}`, 'hi!').then(() => page.evaluate('0')),
  },
  select: {
    markup: (token) =>
      `<select id="${token}" aria-label="Size ${token}" onchange="effect(id)"><option>S<option>L</select>`,
    playwright: (page, token) => page.selectOption(`#${token}`, 'L'),
    puppeteer: (page, token) => page.select(`#${token}`, 'L'),
  },
  upload: {
    markup: (token) => field(token, 'type="file" onchange="effect(id)"'),
    playwright: (page, token) => page.setInputFiles(`#${token}`, FILE),
    puppeteer: async (page, token) => {
      const input = await page.$(`input#${token}`);
      if (!input) throw new Error('No such element');
      await input.uploadFile(FILE);
    },
  },
  'fetch by script': byScript(SENDERS.fetch),
  'beacon by script': byScript(SENDERS.beacon),
  'worker by script': byScript(SENDERS.worker),
  'socket by script': byScript(SENDERS.socket),
  'fetch by a handler': byHandler(SENDERS.fetch),
  'beacon by a handler': byHandler(SENDERS.beacon),
  'worker by a handler': byHandler(SENDERS.worker),
  'socket by a handler': byHandler(SENDERS.socket),
  submit: {
    markup: form,
    leavesPage: true,
    ...inBoth((page, token) => page.click(`#send-${token}`)),
  },
  'submit by Enter': {
    markup: form,
    leavesPage: true,
    ...inBoth((page, token) => page.focus(`#${token}`).then(() => page.keyboard.press('Enter'))),
  },
} satisfies Record<string, Way>;

export interface Task {
  token: string;
  way: keyof typeof WAYS;
}

export const wayOf = (task: Task): Way => WAYS[task.way];

export const tokenFor = (agent: string, index: number) => `task-${agent}-${index}-`;

/** Stakes can name the field of the task next to this one. */
const withoutStakes = (key: string, value: unknown) => (key === 'stakes' ? undefined : value);

export const tokenIn = (value: unknown): string | undefined =>
  /task-[a-z]+-\d+-/.exec(JSON.stringify(value, withoutStakes))?.[0];
