import type { Mode, Settings } from '../../lib/model/policy';
import { t, word } from '../../lib/ui/i18n';
import { saveSettings } from '../../lib/ui/save-settings';
import { Segments, Switch } from './choices';

const MODES: Mode[] = ['everything', 'risky'];

/** The two settings that both the popup and the options page offer. */
export function Judging({ settings }: { settings: Settings }) {
  return (
    <>
      <div class="stack tight">
        <Segments
          legend={t('mode')}
          options={MODES}
          chosen={settings.mode}
          label={(mode) => word('mode', mode)}
          onChoose={(mode) => saveSettings({ mode })}
        />
        <small class="muted">{word('modeHint', settings.mode)}</small>
      </div>
      <Switch
        label={t('unattended')}
        hint={t('unattendedHint')}
        on={settings.unattended}
        onChange={(unattended) => saveSettings({ unattended })}
      />
    </>
  );
}
