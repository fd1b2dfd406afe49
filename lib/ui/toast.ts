import { signal } from '@preact/signals';
import type { UiRequest } from '../model/ui-messages';
import { t } from './i18n';
import { ask } from './worker-client';

export interface Toast {
  text: string;
  tone: 'done' | 'problem';
}

export const currentToast = signal<Toast>();

export function toast(text: string, tone: Toast['tone'] = 'done'): void {
  currentToast.value = { text, tone };
}

export const errorText = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export const toastError = (error: unknown): void => toast(t('failed', errorText(error)), 'problem');

/** Sends a request and tells the person how it went. Resolves to whether it worked. */
export async function perform(request: UiRequest, confirmation?: string): Promise<boolean> {
  try {
    await ask(request);
    if (confirmation) toast(confirmation);
    return true;
  } catch (error) {
    toastError(error);
    return false;
  }
}
