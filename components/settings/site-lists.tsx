import { Plus } from 'lucide-preact';
import { useState } from 'preact/hooks';
import type { Settings } from '../../lib/model/policy';
import { consentKey } from '../../lib/model/settings-edit';
import { parseSite, shownSite } from '../../lib/policy/site';
import { shortTime } from '../../lib/ui/format';
import { t } from '../../lib/ui/i18n';
import { editSettings } from '../../lib/ui/save-settings';
import { toast } from '../../lib/ui/toast';
import { useUnsaved } from '../../lib/ui/use-unsaved';
import { EffectBadge } from '../card/effect-line';
import { Button } from '../common/button';
import { Foreign } from '../common/foreign';
import { SiteField } from '../common/text-field';
import { ConsentEditor } from './consent-editor';

export function BlockedSites({ settings }: { settings: Settings }) {
  const { blockedSites } = settings;
  const [written, setWritten] = useState('');
  const parsed = parseSite(written);
  useUnsaved(!!written.trim(), () => toast(t('leftUnsaved', t('siteToBlock')), 'problem'));
  const block = async (event: Event) => {
    event.preventDefault();
    if (parsed.ok && (await editSettings({ blockedSite: parsed.site, on: true })))
      setWritten((now) => (now === written ? '' : now));
  };
  return (
    <section class="panel stack tight">
      <h2>{t('blockedSites')}</h2>
      <p class="muted">{t('blockedSitesHint')}</p>
      <ul class="plain-list">
        {blockedSites.map((site) => (
          <li key={site} class="row">
            <Foreign class="site grow" text={shownSite(site)} />
            <Button
              look="quiet"
              aria-label={`${t('unblock')} ${shownSite(site)}`}
              onClick={() => editSettings({ blockedSite: site, on: false })}
            >
              {t('unblock')}
            </Button>
          </li>
        ))}
      </ul>
      <form class="inline-form" onSubmit={block}>
        <SiteField label={t('siteToBlock')} value={written} onChange={setWritten} />
        <Button type="submit" disabled={!parsed.ok}>
          {t('block')}
        </Button>
      </form>
    </section>
  );
}

export function Consents({ settings }: { settings: Settings }) {
  const { consents } = settings;
  const [adding, setAdding] = useState(false);
  return (
    <section class="panel stack tight">
      <div class="row">
        <h2 class="grow">{t('consents')}</h2>
        <Button icon={Plus} onClick={() => setAdding(true)}>
          {t('addConsent')}
        </Button>
      </div>
      <p class="muted">{t('consentsHint')}</p>
      <ul class="plain-list">
        {consents.map(({ effect, sites, expires }, index) => (
          <li key={consentKey({ effect, sites, expires })} class="row">
            <EffectBadge effect={effect} />
            <span id={`consent-${index}`} class="grow">
              <Foreign class="site" text={sites.map(shownSite).join(', ')} />{' '}
              <span class="muted">{t('until', shortTime(Date.parse(expires)))}</span>{' '}
              {Date.parse(expires) <= Date.now() && <span class="tag">{t('lapsed')}</span>}
            </span>
            <Button
              look="quiet-danger"
              aria-describedby={`consent-${index}`}
              onClick={() => editSettings({ consent: { effect, sites, expires }, on: false })}
            >
              {t('revoke')}
            </Button>
          </li>
        ))}
      </ul>
      {adding && <ConsentEditor onClose={() => setAdding(false)} />}
    </section>
  );
}
