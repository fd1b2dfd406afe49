import { Mode, type Settings } from '../../lib/model/policy';
import { t, word } from '../../lib/ui/i18n';
import { saveSettings } from '../../lib/ui/save-settings';
import { Radios, Switch } from './choices';

/** The two settings that both the popup and the options page offer. */
export function Judging({ settings }: { settings: Settings }) {
  return (
    <>
      <Radios
        legend={t('mode')}
        options={Mode.options}
        chosen={settings.mode}
        label={(mode) => word('mode', mode)}
        hint={(mode) => word('modeHint', mode)}
        onChoose={(mode) => saveSettings({ mode })}
      />
      <Switch
        label={t('unattended')}
        hint={t('unattendedHint')}
        on={settings.unattended}
        onChange={(unattended) => saveSettings({ unattended })}
      />
    </>
  );
}
