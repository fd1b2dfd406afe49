import type { Settings } from '../model/policy';
import type { SettingsEdit } from '../model/settings-edit';
import { t } from './i18n';
import { perform } from './toast';

export const saveSettings = (changes: Partial<Settings>): Promise<boolean> =>
  perform({ type: 'save-settings', changes }, t('toastSaved'));

export const editSettings = (edit: SettingsEdit): Promise<boolean> =>
  perform({ type: 'edit-settings', edit }, t('toastSaved'));
