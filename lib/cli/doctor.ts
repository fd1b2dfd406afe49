import { once } from 'node:events';
import type { RequestListener } from 'node:http';
import type { Page } from 'puppeteer-core';
import { hasDisplay } from '../host/desktop';
import { Failure, messageOf } from '../host/failure';
import { findBrowser } from '../host/find-browser';
import { interruptionSignal } from '../host/interruption';
import { serve } from '../host/serve';
import { visibleText } from '../model/visible-text';
import type { AgentEndpoint } from '../relay/api';
import { parseStartFlags } from './flags';
import { agentPage, withScratch } from './scratch';
import { paint, warn } from './terminal';

const PATIENCE_MS = 30_000;

const PAGE = `<!doctype html><html lang="en"><title>Countersign doctor</title>
<button onclick="this.textContent = 'Clicked'">Send</button></html>`;

const site: RequestListener = (_request, response) =>
  response.writeHead(200, { 'content-type': 'text/html' }).end(PAGE);

const pass = (text: string) => console.log(`${paint('green', 'ok')}    ${visibleText(text)}`);

const wasClicked = (page: Page) => page.$eval('button', (button) => button.textContent !== 'Send');

async function holdOneClick(
  page: Page,
  agentEndpoint: AgentEndpoint,
  interruption: AbortSignal,
): Promise<void> {
  const signal = AbortSignal.any([interruption, AbortSignal.timeout(PATIENCE_MS)]);
  const waiting = once(agentEndpoint, 'waiting', { signal }).then(
    () => 'held',
    () => `no approval appeared in ${PATIENCE_MS / 1000} s`,
  );
  const click = page.click('button').then(
    () => undefined,
    (error) => messageOf(error),
  );
  const first = await Promise.race([waiting, click]);
  interruption.throwIfAborted();
  if (first !== 'held') throw new Failure(`The click was not held: ${first ?? 'it went through'}.`);
  pass('A real click was held for approval');

  await agentEndpoint.withdrawAll();
  const told = await click;
  if (await wasClicked(page)) throw new Failure('The click reached the page with no approval.');
  if (!told) throw new Failure('The agent was not told that its click was withdrawn.');
  pass('Once withdrawn it never reached the page, and the agent was told');
}

export async function runDoctor(): Promise<void> {
  const signal = interruptionSignal();
  pass(`Node ${process.versions.node}`);
  pass(`Browser at ${findBrowser()}`);
  await withScratch(site, ({ profile, origin }) =>
    serve(
      {
        // Attended, though with no window, so that the click waits instead of being parked.
        flags: { ...parseStartFlags({ profile, headless: true }), unattended: false },
        signal,
        warn,
        onEnded: () => undefined,
      },
      async ({ endpoints: [{ agentEndpoint }] }) => {
        const page = await agentPage(agentEndpoint.endpoint);
        pass(`The extension runs in ${await page.browser().version()}, behind the relay`);
        await page.goto(origin);
        await holdOneClick(page, agentEndpoint, signal);
      },
    ),
  );
  if (!hasDisplay()) {
    console.log(
      `${paint('yellow', 'note')}  There is no display, so only --headless runs work here`,
    );
  }
  console.log('Countersign is ready.');
}
