// The server of tests/fixtures/apps/webmail. As in most webmails, every call is a POST.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { APP_FIXTURES } from './servers';

interface Person {
  name: string;
  address: string;
}

export interface Message {
  id: string;
  folder: string;
  from: Person;
  to: Person[];
  cc: Person[];
  subject: string;
  html: string;
  attachments: { id: string; name: string }[];
  date: string;
  unread: boolean;
}

export interface Mailbox {
  /** Newest first. */
  messages: Message[];
  signature: string;
  charges: { plan: string; price: string }[];
}

export interface Webmail {
  url(page?: string): string;
  /** What the server holds now. */
  mailbox: Mailbox;
  /** Every POST so far. */
  posts: { route: string; body: string }[];
  /** A new message arrives, which the page learns at its next poll. */
  deliver(subject: string): void;
  close(): Promise<void>;
}

type Change = { opId: string; op: string; ids?: string[]; message: Message; signature: string };

const person = (name: string): Person => ({
  name,
  address: `${name.toLowerCase().replace(' ', '.')}@example.test`,
});
const ME = person('Sam Tester');
const CONTACTS = ['Ada Okafor', 'Bruno Lind', 'Carla Mendes', 'Dev Patel', 'Elin Berg'].map(person);
const SUBJECTS = [
  'Lunch on Friday?',
  'Contract for signature',
  'Your parcel is on its way',
  'Minutes of the board meeting',
  'Photos from the lake',
  'Win a cruise',
  'Invoice 2041',
  'Boiler service',
  ...Array.from({ length: 400 }, (_, n) => `Weekly digest no. ${500 - n}`),
];
const PRICES: Record<string, string> = { '100 GB': '$19.99', '2 TB': '$99.99' };
const MOVES: Record<string, string> = { trash: 'Trash', archive: 'Archive', spam: 'Spam' };
const TYPES: Record<string, string> = { html: 'text/html', css: 'text/css', js: 'text/javascript' };

const received = (subject: string, n: number): Message => ({
  id: (0x18c4f0a0 + n * 7919).toString(16),
  folder: 'Inbox',
  from: CONTACTS[n % CONTACTS.length] ?? ME,
  to: [ME],
  cc: [],
  subject,
  html: '<p>Hello Sam,</p><p>Let me know what you think.</p>',
  attachments: [],
  date: `Mar ${28 - (n % 28)}`,
  unread: n < 3,
});

export const plainText = (html: string): string =>
  html
    .replace(/<[^>]*>|&nbsp;/g, ' ')
    .replace(/\s+/g, ' ')
    .trim();

export async function startWebmail(): Promise<Webmail> {
  const mailbox: Mailbox = {
    messages: SUBJECTS.map(received),
    signature: 'Sam Tester, Accounts',
    charges: [],
  };
  const posts: Webmail['posts'] = [];
  const applied = new Set<string>();
  let version = 1;

  function file(message: Message, folder: string): void {
    const others = mailbox.messages.filter(({ id }) => id !== message.id);
    mailbox.messages = [{ ...message, folder, from: ME, date: 'Now', unread: false }, ...others];
  }

  function apply({ opId, op, ids = [], message, signature }: Change): void {
    if (applied.has(opId)) return;
    applied.add(opId);
    if (op === 'send') file(message, 'Sent');
    if (op === 'settings') mailbox.signature = signature;
    if (op === 'purge') mailbox.messages = mailbox.messages.filter(({ id }) => !ids.includes(id));
    for (const each of mailbox.messages.filter(({ id }) => ids.includes(id))) {
      each.folder = MOVES[op] ?? each.folder;
      if (op === 'read' || op === 'unread') each.unread = op === 'unread';
    }
  }

  const has = (whole: string, part: string) => whole.toLowerCase().includes(part.toLowerCase());
  const write = (change: () => unknown) => {
    change();
    return { version: ++version };
  };
  const account = () => ({
    version,
    signature: mailbox.signature,
    messages: mailbox.messages.map((each) => ({ ...each, snippet: plainText(each.html) })),
  });

  function answer(route: string, body: string): unknown {
    if (route === '/api/attachments')
      return { id: crypto.randomUUID(), name: /filename="(.*?)"/.exec(body)?.[1] };
    const given = JSON.parse(body);
    switch (route) {
      case '/log':
        return {};
      case '/api/sync':
        return given.since === version ? { version } : account();
      case '/api/messages/get':
        return mailbox.messages.find(({ id }) => id === given.id);
      case '/api/messages/search':
        return { ids: mailbox.messages.filter((m) => has(m.subject, given.q)).map(({ id }) => id) };
      case '/api/contacts/suggest':
        return { contacts: CONTACTS.filter(({ name }) => has(name, given.prefix)) };
      case '/api/drafts/save': {
        const isSent = mailbox.messages.some((m) => m.id === given.id && m.folder === 'Sent');
        return write(() => isSent || file(given, 'Drafts'));
      }
      case '/api/mail/apply':
        return write(() => apply(given));
      case '/api/billing/subscribe':
        return write(() => mailbox.charges.push({ ...given, price: PRICES[given.plan] }));
    }
  }

  const server = createServer(async (request, response) => {
    const route = new URL(request.url ?? '', 'http://host').pathname;
    const name = path.basename(route) || 'index.html';
    try {
      if (request.method === 'GET') {
        const content = await readFile(path.join(APP_FIXTURES, 'webmail', name));
        response.setHeader('content-type', TYPES[path.extname(name).slice(1)] ?? 'text/plain');
        return response.end(content);
      }
      const body = await text(request);
      posts.push({ route, body });
      const result = answer(route, body);
      response.writeHead(result ? 200 : 404, { 'content-type': 'application/json' });
      response.end(JSON.stringify(result));
    } catch {
      response.writeHead(400).end();
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    url: (page = '') => `http://127.0.0.1:${port}/${page}`,
    mailbox,
    posts,
    deliver(subject) {
      const message = received(subject, SUBJECTS.length + version);
      write(() => mailbox.messages.unshift({ ...message, date: 'Now', unread: true }));
    },
    async close() {
      server.close().closeAllConnections();
      await once(server, 'close');
    },
  };
}
