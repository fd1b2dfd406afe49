import { Budgets, Settings } from '../../lib/model/policy';
import { t, word } from '../../lib/ui/i18n';
import { editSettings, saveSettings } from '../../lib/ui/save-settings';
import { StopButton } from '../common/halts';
import { Judging } from '../common/judging';
import { View, type ViewProps } from '../options/view';
import { NumberSetting } from './number-setting';
import { useRetention } from './retention';
import { BlockedSites, Consents } from './site-lists';

const LARGEST_BUDGET = 1_000_000;

export function SettingsView({ overview: { settings, halts } }: ViewProps) {
  const retention = useRetention(settings.retentionDays);
  const bounded = (
    key: 'expirySeconds' | 'retentionDays',
    onSave: (value?: number) => Promise<boolean>,
  ) => {
    const { minValue, maxValue } = Settings.shape[key].unwrap();
    return (
      <NumberSetting
        label={word('setting', key)}
        hint={word('settingHint', key)}
        value={settings[key]}
        min={minValue ?? 1}
        max={maxValue ?? Number.MAX_SAFE_INTEGER}
        onSave={onSave}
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
        {bounded('expirySeconds', (expirySeconds) => saveSettings({ expirySeconds }))}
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
            max={LARGEST_BUDGET}
            optional
            onSave={(bound) => editSettings({ budget, bound })}
          />
        ))}
      </section>
      <BlockedSites settings={settings} />
      <Consents settings={settings} />
      <section class="panel stack">
        <h2>{t('records')}</h2>
        {bounded('retentionDays', retention.save)}
        {retention.dialog}
      </section>
    </View>
  );
}
