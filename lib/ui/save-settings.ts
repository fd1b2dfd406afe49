import type { Settings } from '../model/policy';
import { t } from './i18n';
import { perform } from './toast';

/** Changes sent since each overview, so that a second quick change does not undo the first. */
const sent = new WeakMap<Settings, Settings>();

export async function saveSettings(shown: Settings, changes: Partial<Settings>): Promise<boolean> {
  const settings = { ...(sent.get(shown) ?? shown), ...changes };
  sent.set(shown, settings);
  const saved = await perform({ type: 'save-settings', settings }, t('toastSaved'));
  if (!saved) sent.delete(shown);
  return saved;
}
