import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { type Chrome, launchChrome, loadExtension } from '../support/chrome';
import { allowedRelay } from './allowed-relay';
import { EMPTY_BLOCKER } from './empty-extensions';
import { type Figure, interleaved } from './measure';

const JITI = path.resolve(import.meta.dirname, '../../node_modules/jiti/lib/jiti-cli.mjs');
const BARE_RELAY = path.join(import.meta.dirname, 'bare-relay.ts');

interface Contender {
  chrome: Chrome;
  endpoint: string;
}

async function plain(): Promise<Contender> {
  const chrome = await launchChrome({ extension: false });
  return { chrome, endpoint: chrome.endpoint };
}

/** It ends with its browser. */
async function behindBareRelay(extension?: string): Promise<Contender> {
  const { chrome } = await plain();
  if (extension) await loadExtension(chrome.browser, extension);
  const relay = spawn(process.execPath, [JITI, BARE_RELAY, chrome.endpoint]);
  const [endpoint] = await once(relay.stdout.setEncoding('utf8'), 'data');
  return { chrome, endpoint: endpoint.trim() };
}

/** Playwright through the relay against no gate, beside what a gate that judges nothing costs. */
export async function sideBySide(
  what: string,
  rounds: number,
  sample: (page: Page) => Promise<number>,
): Promise<Figure> {
  const { chrome, relay } = await allowedRelay();
  const contenders = [
    { chrome, endpoint: relay.endpoint },
    await plain(),
    await plain(),
    await behindBareRelay(),
    await behindBareRelay(EMPTY_BLOCKER),
  ];
  // The set-up's own connection would slow every tab.
  for (const { chrome } of contenders) await chrome.browser.disconnect();
  const clients = await Promise.all(
    contenders.map(({ endpoint }) => chromium.connectOverCDP(endpoint)),
  );
  const [gated = 0, ungated = 0, ...others] = await interleaved(
    rounds,
    clients.map((client) => () => {
      const page = client.contexts()[0]?.pages()[0];
      assert(page);
      return sample(page);
    }),
  );
  await Promise.all(clients.map((client) => client.close()));
  await relay.stop();
  await Promise.all(contenders.map(({ chrome }) => chrome.close()));
  const [control, bare, withExtension] = others.map((ms) => (ms / ungated).toFixed(2));
  return {
    what,
    value: gated / ungated,
    target: 1.1,
    unit: 'times',
    detail: `${gated.toFixed(1)} ms against ${ungated.toFixed(1)} ms; plain against plain ${control}; a bare relay ${bare}, and with an empty extension ${withExtension}`,
  };
}
