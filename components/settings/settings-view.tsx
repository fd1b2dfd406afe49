import { Budgets, Settings } from '../../lib/model/policy';
import { t, word } from '../../lib/ui/i18n';
import { saveSettings } from '../../lib/ui/save-settings';
import { StopButton } from '../common/halts';
import { Judging } from '../common/judging';
import { View, type ViewProps } from '../options/view';
import { NumberSetting } from './number-setting';
import { BlockedSites, Consents } from './site-lists';

export function SettingsView({ overview: { settings, halts } }: ViewProps) {
  const bounded = (key: 'expirySeconds' | 'retentionDays') => {
    const { minValue, maxValue } = Settings.shape[key].unwrap();
    return (
      <NumberSetting
        label={word('setting', key)}
        hint={word('settingHint', key)}
        value={settings[key]}
        min={minValue ?? 1}
        max={maxValue ?? undefined}
        onSave={(value) => saveSettings({ [key]: value })}
      />
    );
  };
  return (
    <View
      title={word('view', 'settings')}
      lead={word('lead', 'settings')}
      actions={<StopButton halts={halts} />}
    >
      <section class="panel stack">
        <h2>{t('asking')}</h2>
        <Judging settings={settings} />
        {bounded('expirySeconds')}
      </section>
      <section class="panel stack">
        <div>
          <h2>{t('budgets')}</h2>
          <p class="muted">{t('budgetsHint')}</p>
        </div>
        {Budgets.keyof().options.map((budget) => (
          <NumberSetting
            key={budget}
            label={word('setting', budget)}
            hint={word('settingHint', budget)}
            value={settings.budgets[budget]}
            min={budget === 'repeats' ? 1 : 0}
            optional
            onSave={(value) => saveSettings({ budgets: { ...settings.budgets, [budget]: value } })}
          />
        ))}
      </section>
      <BlockedSites settings={settings} />
      <Consents settings={settings} />
      <section class="panel stack">
        <h2>{t('records')}</h2>
        {bounded('retentionDays')}
      </section>
    </View>
  );
}
