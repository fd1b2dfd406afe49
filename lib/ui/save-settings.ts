import type { Settings } from '../model/policy';
import { t } from './i18n';
import { perform } from './toast';

export const saveSettings = (changes: Partial<Settings>): Promise<boolean> =>
  perform({ type: 'save-settings', changes }, t('toastSaved'));
