// Only the worker can answer these pages, so the approval window spends no time on checking it.
import { type ReadonlySignal, signal } from '@preact/signals';
import browser from 'webextension-polyfill';
import { UI_PORT } from '../model/names';
import type { Overview, UI_RESULTS, UiAnswer, UiRequest } from '../model/ui-messages';
import type { z } from '../model/zod';
import { type MessageKey, t } from './i18n';

const RECONNECT_MS = 200;

type Results = typeof UI_RESULTS;
type ResultOf<R extends UiRequest> = R['type'] extends keyof Results
  ? z.infer<Results[R['type']]>
  : null;

function failureOf(request: UiRequest): MessageKey {
  if (request.type === 'decide' || request.type === 'decide-parked') return 'failedDecision';
  if (request.type === 'reopen-tab') return 'failedReopen';
  if (request.type === 'save-rule' && request.id) return 'failedEdit';
  return 'tabId' in request ? 'failedTab' : 'failedSave';
}

/** Rejects with a message in the person's language. */
export async function ask<R extends UiRequest>(request: R): Promise<ResultOf<R>> {
  const answer = await browser.runtime
    .sendMessage<R, UiAnswer | undefined>(request)
    .catch(() => undefined);
  if (answer?.ok) return answer.value as ResultOf<R>;
  // The worker's own words are English, and for whoever opens the console.
  if (answer) console.warn(answer.error);
  throw new Error(t(answer ? failureOf(request) : 'failedWorker'));
}

/** The worker's latest overview. Connecting again wakes a worker that has stopped. */
export function subscribeToOverview(): ReadonlySignal<Overview | undefined> {
  const overview = signal<Overview>();
  const connect = () => {
    const port = browser.runtime.connect({ name: UI_PORT });
    port.onMessage.addListener((message) => {
      overview.value = message as Overview;
    });
    port.onDisconnect.addListener(() => {
      // Reading the error marks it as handled.
      void browser.runtime.lastError;
      setTimeout(connect, RECONNECT_MS);
    });
  };
  connect();
  return overview;
}
