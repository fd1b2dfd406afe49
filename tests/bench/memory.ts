import assert from 'node:assert/strict';
import { once } from 'node:events';
import puppeteer from 'puppeteer';
import { WebSocket } from 'ws';
import type { Site } from '../support/site';
import { allowedRelay } from './allowed-relay';
import type { Figure } from './measure';

type Send = (method: 'HeapProfiler.collectGarbage' | 'Runtime.getHeapUsage') => Promise<unknown>;

async function liveBytes(send: Send): Promise<number> {
  await send('HeapProfiler.collectGarbage');
  return ((await send('Runtime.getHeapUsage')) as { usedSize: number }).usedSize;
}

export async function memory(site: Site): Promise<Figure[]> {
  const { chrome, relay } = await allowedRelay({ env: { NODE_OPTIONS: '--inspect=127.0.0.1:0' } });
  const inspector = new WebSocket(/ws:\/\/\S+/.exec(relay.output.stderr)?.[0] ?? '');
  await once(inspector, 'open');
  const toRelay: Send = async (method) => {
    inspector.send(JSON.stringify({ id: 1, method }));
    return JSON.parse(`${(await once(inspector, 'message'))[0]}`).result;
  };
  const target = await chrome.browser.waitForTarget((t) => t.type() === 'service_worker');
  const worker = await target.createCDPSession();

  const agent = await puppeteer.connect({ browserWSEndpoint: relay.endpoint });
  const page = await agent.newPage();
  await page.goto(
    site.page(
      '<button onclick="textContent = ++clicks + 100">Go</button><script>clicks = 0</script>',
    ),
  );
  const heaps: number[][] = [];
  for (let done = 1; done <= 10_000; done++) {
    await page.mouse.click(20, 18);
    if (done === 1000 || done === 10_000) {
      heaps.push([await liveBytes(toRelay), await liveBytes((method) => worker.send(method))]);
    }
  }
  assert.equal(await page.evaluate('clicks'), 10_000);
  inspector.close();
  await agent.disconnect();
  await relay.stop();
  await chrome.close();
  return ['Relay', 'Worker'].map((part, i) => {
    const [early = 0, late = 0] = heaps.map((heap) => (heap[i] ?? 0) / 1e6);
    const detail = `${late.toFixed(1)} MB against ${early.toFixed(1)} MB`;
    return {
      what: `${part} heap after 10,000 actions, against 1,000`,
      value: late / early,
      target: 1.2,
      unit: 'times',
      detail,
    };
  });
}
