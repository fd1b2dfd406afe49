import {
  ClipboardList,
  History,
  Inbox,
  ListChecks,
  Plug,
  ScrollText,
  Settings,
} from 'lucide-preact';
import type { ComponentType } from 'preact';
import { useEffect } from 'preact/hooks';
import type { Overview } from '../../lib/model/ui-messages';
import { word } from '../../lib/ui/i18n';
import { hrefOf, useRoute } from '../../lib/ui/route';
import { useParked } from '../../lib/ui/use-parked';
import { Brand } from '../common/brand';
import { Halts } from '../common/halts';
import { Setbacks } from '../common/setbacks';
import { AuditView, HistoryView } from '../records/records-view';
import { TimelineView } from '../records/timeline-view';
import { ReportsView } from '../reports/reports-view';
import { RulesView } from '../rules/rules-view';
import { SettingsView } from '../settings/settings-view';
import '../styles/forms.css';
import '../styles/options.css';
import '../styles/lists.css';
import { InboxView } from './inbox-view';
import type { ViewProps } from './view';
import { WelcomeView } from './welcome-view';

const VIEWS = new Map<string, ComponentType<ViewProps>>([
  ['history', HistoryView],
  ['audit', AuditView],
  ['timeline', TimelineView],
  ['inbox', InboxView],
  ['rules', RulesView],
  ['reports', ReportsView],
  ['settings', SettingsView],
  ['welcome', WelcomeView],
]);

const MENU = [
  ['history', History],
  ['audit', ScrollText],
  ['inbox', Inbox],
  ['rules', ListChecks],
  ['reports', ClipboardList],
  ['settings', Settings],
  ['welcome', Plug],
] as const;

export function OptionsPage({ overview }: { overview: Overview }) {
  const [route, setQuery] = useRoute();
  const current = VIEWS.has(route.view) ? route.view : 'history';
  const Current = VIEWS.get(current) ?? HistoryView;
  const parked = useParked(overview.recordsStamp);
  const waiting = overview.approvals.length + (parked?.length ?? 0);
  useEffect(() => {
    scrollTo(0, 0);
  }, [current]);

  return (
    <div class="options">
      <header>
        <Brand />
        <nav>
          {MENU.map(([view, Icon]) => (
            <a key={view} href={hrefOf(view)} aria-current={view === current ? 'page' : undefined}>
              <Icon />
              <span class="grow">{word('view', view)}</span>
              {view === 'inbox' && waiting > 0 && (
                <span class="badge" data-tone="warning">
                  {waiting}
                </span>
              )}
            </a>
          ))}
        </nav>
      </header>
      <main class="stack">
        <div class="news stack tight">
          <Halts halts={overview.halts} />
          <Setbacks />
        </div>
        <Current overview={overview} parked={parked} query={route.query} onQuery={setQuery} />
      </main>
    </div>
  );
}
