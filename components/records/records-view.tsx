import { Download, History, SearchX } from 'lucide-preact';
import { parseSite } from '../../lib/policy/site';
import type { RecordFilter } from '../../lib/store/records';
import { downloadRecords } from '../../lib/ui/downloads';
import { t, word } from '../../lib/ui/i18n';
import { filterOf, type RecordsView, withDefaults } from '../../lib/ui/record-filter';
import { hrefOf } from '../../lib/ui/route';
import { toastError } from '../../lib/ui/toast';
import { wordsOf } from '../../lib/ui/wording/record';
import { Button } from '../common/button';
import { EmptyState } from '../common/empty-state';
import { View, type ViewProps } from '../options/view';
import { Filters } from './filters';
import { usePagedRecords } from './paged-records';
import { RecordList } from './record-list';

export function ExportButtons({ subject, filter }: { subject: string; filter: RecordFilter }) {
  return (
    <>
      {(['jsonl', 'csv'] as const).map((format) => (
        <Button
          key={format}
          icon={Download}
          onClick={() => downloadRecords(subject, format, filter).catch(toastError)}
        >
          {word('export', format)}
        </Button>
      ))}
    </>
  );
}

function Records({ view, overview, query, onQuery }: ViewProps & { view: RecordsView }) {
  const shownQuery = withDefaults(view, query, Date.now());
  const filter = { ...filterOf(view, shownQuery), wordsOf };
  const { records, pager } = usePagedRecords(filter, overview.recordsStamp);
  const site = filter.within ? parseSite(filter.within) : undefined;
  const narrowed = Object.values(query).some(Boolean);
  return (
    <View
      title={word('view', view)}
      lead={word('lead', view)}
      actions={<ExportButtons subject={view} filter={filter} />}
    >
      <Filters
        view={view}
        query={shownQuery}
        records={records ?? []}
        stamp={overview.recordsStamp}
        onChange={(changes) => onQuery({ ...query, ...changes })}
      />
      {records?.length === 0 &&
        (narrowed ? (
          <EmptyState
            icon={SearchX}
            title={t('noMatch')}
            hint={site && !site.ok ? word('problem', site.cause) : t('noMatchHint')}
          >
            <Button onClick={() => onQuery({ from: '' })}>{t('clearFilters')}</Button>
          </EmptyState>
        ) : (
          <EmptyState icon={History} title={t('noRecords')} hint={word('noRecordsHint', view)}>
            <div class="row">
              {view === 'history' && (
                <a class="button" href={hrefOf('audit')}>
                  {t('openAudit')}
                </a>
              )}
              <a class="button" href={hrefOf('welcome')}>
                {word('view', 'welcome')}
              </a>
            </div>
          </EmptyState>
        ))}
      {!!records?.length && (
        <RecordList entries={records.map((record) => ({ record }))} explained={view === 'audit'} />
      )}
      {pager}
    </View>
  );
}

export const HistoryView = (props: ViewProps) => <Records view="history" {...props} />;
export const AuditView = (props: ViewProps) => <Records view="audit" {...props} />;
