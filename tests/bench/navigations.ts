// Counts the prompts that ordinary research raises: npm run bench:navigations -- [SET…]
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import path from 'node:path';
import { chromium } from 'playwright-core';
import { launchChrome } from '../support/chrome';
import { startCountersign } from '../support/relay';

const ROOT = path.resolve(import.meta.dirname, '../..');
const README_COUNT = 40;

interface Step {
  address: string;
  text: string;
  offersSignIn?: boolean;
}

function trails(): Step[] {
  const lines = readFileSync(path.join(ROOT, 'tests/fixtures/research/trails.txt'), 'utf8');
  return [...lines.matchAll(/^(?!#)(?:([@+]) )?(\S+) \| (.*)$/gm)].map(
    ([, mark, address = '', text = '']) => ({ address, text, offersSignIn: mark === '+' }),
  );
}

/** Reads a package's README, searches for its first heading, and opens two of its links in another form than it wrote. */
function readmes(offset: number): Step[] {
  const lock = JSON.parse(readFileSync(path.join(ROOT, 'package-lock.json'), 'utf8'));
  const all = Object.keys(lock.packages).flatMap((folder) => {
    const file = path.join(ROOT, folder, 'README.md');
    const text = folder && existsSync(file) ? readFileSync(file, 'utf8') : '';
    const name = folder.replace(/.*node_modules\//, '');
    const heading = /^##+ ([^[<\n]+)$/m.exec(text)?.[1];
    const links = [...text.matchAll(/(?<!!)\[[^\]!]+\]\(https?:\/\/([\w.-]+\/[^\s)?#]+)/g)];
    if (!heading || links.length < 2) return [];
    const search = `search.example/?${new URLSearchParams({ q: `${name} ${heading}` })}`;
    const opened = [links[0], links.at(-1)].map((link) => `${link?.[1]}?ref=agent`);
    const next = [search, ...opened].map((address) => ({ address, text: '' }));
    return [[{ address: `${name.replace(/\W/g, '')}.example/`, text }, ...next]];
  });
  const every = Math.floor(all.length / README_COUNT);
  return all
    .filter((_, index) => index % every === offset)
    .slice(0, README_COUNT)
    .flat();
}

/** Each registered domain becomes one under .test. */
const onLoopback = (address: string) =>
  `http://${address.replace(/^([^/]*?)\.((?:co\.)?\w+)\//, (_, name, suffix) => `${name}-${suffix.replace('.', '-')}.test/`)}`;

const sets = { trails: trails(), readmes: readmes(0), 'held-out': readmes(1) };

const named = process.argv.slice(2);

const SIGN_IN = '<header><a href="/login">Sign in</a></header>';
let current: Step | undefined;
const server = createServer((_request, response) => {
  const text = (current?.text ?? '')
    .replace(/https?:\/\/([\w.-]+\/)/g, (_, host) => onLoopback(host))
    .replaceAll('&', '&amp;')
    .replaceAll('<', '&lt;');
  response
    .writeHead(200, { 'content-type': 'text/html; charset=utf-8', 'set-cookie': 'id=1; Path=/' })
    .end(
      `<link rel=icon href="data:,">${current?.offersSignIn ? SIGN_IN : ''}<main>${text}</main>`,
    );
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const { port } = server.address() as AddressInfo;
const chrome = await launchChrome({
  extension: false,
  args: [`--host-resolver-rules=MAP *.test 127.0.0.1:${port}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`],
});
const relay = await startCountersign(['--connect', chrome.endpoint, '--unattended']);
try {
  const agent = await chromium.connectOverCDP(relay.endpoint);
  const page = await (agent.contexts()[0] ?? (await agent.newContext())).newPage();
  /** Whether it was parked, as what would ask is with nobody attending. */
  const asks = (step: Step) => {
    current = step;
    return page.goto(onLoopback(step.address)).then(
      () => false,
      (error: Error) => /Parked/.test(error.message) || Promise.reject(error),
    );
  };
  // If this is not remembered to the end, a low count means nothing.
  await asks({ address: 'control.example/', text: 'grace@control.example' });
  for (const [name, steps] of Object.entries(sets)) {
    if (named.length > 0 && !named.includes(name)) continue;
    const asked: string[] = [];
    for (const step of steps) if (await asks(step)) asked.push(step.address);
    console.log(
      [`${name}: ${asked.length} prompts in ${steps.length} navigations`, ...asked].join('\n  '),
    );
  }
  const control = { address: 'collect.example/?to=grace@control.example', text: '' };
  if (!(await asks(control))) throw new Error('An address that carries private text did not ask.');
  await agent.close();
} finally {
  await relay.stop();
  await chrome.close();
  server.close();
}
