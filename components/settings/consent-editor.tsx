import { useState } from 'preact/hooks';
import { GraveEffect } from '../../lib/model/effect';
import { parseSite } from '../../lib/policy/site';
import { timeInputValue } from '../../lib/ui/days';
import { DAY_MS } from '../../lib/ui/format';
import { t, word } from '../../lib/ui/i18n';
import { editSettings } from '../../lib/ui/save-settings';
import { Segments } from '../common/choices';
import { FormDialog } from '../common/form-dialog';
import { Notice } from '../common/notice';
import { SiteField, TextField } from '../common/text-field';

interface Props {
  draft?: { effect: GraveEffect; site: string };
  onClose(): void;
}

export function ConsentEditor({ draft, onClose }: Props) {
  const [effect, setEffect] = useState(draft?.effect ?? 'destroy');
  const [site, setSite] = useState(draft?.site ?? '');
  const [expiry, setExpiry] = useState(() => timeInputValue(Date.now() + DAY_MS));
  const [error, setError] = useState<string>();

  const save = async () => {
    const parsed = parseSite(site);
    if (!parsed.ok) return setError(word('problem', parsed.cause));
    if (!/^\d{4}-/.test(expiry)) return setError(word('problem', 'expiry'));
    if (Date.parse(expiry) <= Date.now()) return setError(t('expiryPast'));
    const consent = { effect, sites: [parsed.site], expires: new Date(expiry).toISOString() };
    if (await editSettings({ consent, on: true })) onClose();
    else setError(t('notSaved'));
  };

  return (
    <FormDialog
      title={t('newConsent')}
      submitLabel={t('giveConsent')}
      error={error}
      onSubmit={save}
      onClose={onClose}
    >
      <Notice tone="warning">{t('consentWarning')}</Notice>
      <Segments
        legend={t('effect')}
        options={GraveEffect.options}
        chosen={effect}
        label={(each) => word('effect', each)}
        onChoose={setEffect}
      />
      <SiteField label={t('site')} autofocus value={site} onChange={setSite} />
      <TextField label={t('expires')} type="datetime-local" value={expiry} onChange={setExpiry} />
    </FormDialog>
  );
}
