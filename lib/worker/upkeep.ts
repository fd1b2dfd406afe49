import browser from 'webextension-polyfill';
import { lexicon } from '../policy/effects/lexicon';
import { forgetBefore } from '../store/retention';
import type { Gatekeeper } from './core/gatekeeper';
import { pageTargets } from './debugger/debuggers';
import { enterOpenTabs } from './frames/injection';
import type { Overviews } from './ui/overviews';

const RETENTION_ALARM = 'retention';
const DAY_MS = 86_400_000;
/** Chrome stops a worker after 30 s without an event or an API call. */
const HEARTBEAT_MS = 20_000;

export async function scheduleRetention(): Promise<void> {
  if (await browser.alarms.get(RETENTION_ALARM)) return;
  await browser.alarms.create(RETENTION_ALARM, { delayInMinutes: 1, periodInMinutes: 6 * 60 });
}

export async function forgetOldRecords({
  gate,
  overviews,
}: {
  gate: Pick<Gatekeeper, 'preferences' | 'prunePermits'>;
  overviews: Pick<Overviews, 'recordsChanged'>;
}): Promise<void> {
  gate.prunePermits();
  await forgetBefore(Date.now() - gate.preferences.settings.retentionDays * DAY_MS);
  overviews.recordsChanged();
}

export function stayAwakeWhile(isBusy: () => boolean): void {
  setInterval(() => isBusy() && browser.runtime.getPlatformInfo(), HEARTBEAT_MS);
}

/** Compiles the classifier's words while an agent is on its way, so that its first card is not late. */
export function warmUp(): void {
  setTimeout(lexicon);
}

/** A launch by the command counts as an install every time. A person loads it from Chrome's own page. */
async function isInstalledByPerson(): Promise<boolean> {
  if ((await browser.management.getSelf()).installType === 'normal') return true;
  return (await pageTargets()).some(({ url }) => /^[a-z]+:\/\/extensions\//.test(url));
}

export async function welcomeAndEnter(reason: string): Promise<void> {
  if (reason === 'install' && (await isInstalledByPerson()))
    await browser.tabs.create({ url: 'options.html#welcome' });
  await enterOpenTabs();
}
