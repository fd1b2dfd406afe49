import {
  CirclePause,
  History,
  Inbox,
  ListChecks,
  type LucideIcon,
  Plug,
  Settings,
} from 'lucide-preact';
import type { Overview, TabStatus, UiRequest } from '../../lib/model/ui-messages';
import { counted, t, word } from '../../lib/ui/i18n';
import { perform } from '../../lib/ui/toast';
import { useParked } from '../../lib/ui/use-parked';
import { useTabs } from '../../lib/ui/use-tabs';
import { Brand } from '../common/brand';
import { Button } from '../common/button';
import { Halts, StopButton } from '../common/halts';
import { Judging } from '../common/judging';
import { Notice } from '../common/notice';
import { Permits } from '../common/permits';
import '../styles/forms.css';
import '../styles/popup.css';
import { TabControls } from './tab-controls';

function Link(props: { view: 'history' | 'rules' | 'settings' | 'welcome'; icon: LucideIcon }) {
  const { view, icon: Icon } = props;
  return (
    <a
      class="button"
      data-look="quiet"
      href={`/options.html#${view}`}
      target="_blank"
      rel="noreferrer"
    >
      <Icon />
      {word('view', view)}
    </a>
  );
}

const needsALook = (tab: TabStatus) => tab.debugged && !tab.supervisedBy && !tab.outOfReach;

export function Popup({ overview }: { overview: Overview }) {
  const { approvals, halts, settings, relayed } = overview;
  const parked = useParked(overview.recordsStamp)?.length ?? 0;
  const { tabs, refresh } = useTabs();
  const send = (request: UiRequest) => perform(request).then(refresh);
  const controls = (tab: TabStatus) => (
    <TabControls key={tab.tabId} tab={tab} relayed={relayed} onRequest={send} />
  );
  // The relay attaches to every tab, and gates its agents with no supervision.
  const status = (tab: TabStatus) => ({ ...tab, debugged: tab.debugged && !relayed });
  const others = tabs?.others.filter((tab) => !tab.outOfReach).map(status) ?? [];
  const debugged = others.filter(needsALook);
  const taken = tabs?.others.filter((tab) => tab.takenFromRelay) ?? [];
  const rest = others.filter((tab) => !needsALook(tab) && !tab.takenFromRelay);
  const reasons = [tabs?.current, ...others].map((tab) => tab?.supervisedBy);
  const exposed = reasons.includes('webdriver');
  const isSharing = [tabs?.current, ...others].some((tab) => tab?.agents);
  const idle = tabs && !relayed && !reasons.some(Boolean);

  return (
    <div class="popup">
      <header class="row">
        <h1 class="grow">
          <Brand />
        </h1>
        <StopButton halts={halts} />
      </header>
      <main>
        <Halts halts={halts} />
        {approvals.length > 0 && (
          <Notice
            tone="warning"
            icon={Inbox}
            action={
              <Button look="primary" onClick={() => perform({ type: 'open-approvals' })}>
                {t('review')}
              </Button>
            }
          >
            <strong>{counted('waiting', approvals.length)}</strong>
          </Notice>
        )}
        {parked > 0 && (
          <Notice
            tone="warning"
            icon={CirclePause}
            action={
              <a class="button" href="/options.html#inbox" target="_blank" rel="noreferrer">
                {t('openInbox')}
              </a>
            }
          >
            <strong>{counted('parkedCount', parked)}</strong>
          </Notice>
        )}
        <Permits permits={overview.permits} />
        {relayed && <Notice tone="info">{t(isSharing ? 'relayedShared' : 'relayed')}</Notice>}
        {exposed && <Notice tone="warning">{t('exposedBrowser')}</Notice>}
        {tabs?.current && (
          <section class="panel">
            <h2 class="caption">{t('thisTab')}</h2>
            {controls(status(tabs.current))}
          </section>
        )}
        {taken.length > 0 && (
          <section class="panel">
            <h2 class="caption">{t('takenTabs')}</h2>
            {taken.map(controls)}
          </section>
        )}
        {debugged.length > 0 && (
          <section class="panel">
            <h2 class="caption">{t('debuggedTabs')}</h2>
            {debugged.map(controls)}
          </section>
        )}
        <div class="panel stack">
          <Judging settings={settings} />
        </div>
        {rest.length > 0 && (
          <details class="panel" open={!tabs?.current}>
            <summary class="caption">{counted('otherTabs', rest.length)}</summary>
            {rest.map(controls)}
          </details>
        )}
        {idle && <Link view="welcome" icon={Plug} />}
      </main>
      <nav class="row">
        <Link view="history" icon={History} />
        <Link view="rules" icon={ListChecks} />
        <Link view="settings" icon={Settings} />
      </nav>
    </div>
  );
}
