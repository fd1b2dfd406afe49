import { shownLabel } from '../../model/secrets';
import type { Adapter } from './adapter';
import { agentBrowser } from './agent-browser';
import { playwright } from './playwright';
import { puppeteer } from './puppeteer';

/** The product that a User-Agent names first, such as "Playwright". */
export function clientName(userAgent = ''): string | undefined {
  return shownLabel(/^[\w.-]{1,40}/.exec(userAgent)?.[0] ?? '') || undefined;
}

export function adapterFor(
  client: string | undefined,
  setRetrying: (on: boolean) => void,
  connection: AbortSignal,
): Adapter {
  if (client === 'Playwright') return playwright();
  if (client === 'Puppeteer') return puppeteer(setRetrying, connection);
  // agent-browser sends no User-Agent.
  return client === undefined ? agentBrowser : { failsOn: 'release' };
}
