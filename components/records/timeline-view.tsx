import { SearchX } from 'lucide-preact';
import { shortTime } from '../../lib/ui/format';
import { t } from '../../lib/ui/i18n';
import { EmptyState } from '../common/empty-state';
import { Who } from '../common/who';
import { View, type ViewProps } from '../options/view';
import { usePagedRecords } from './paged-records';
import { RecordList } from './record-list';
import { ExportButtons } from './records-view';

/** All that one session did, in the order in which it happened. */
export function TimelineView({ overview, query }: ViewProps) {
  const filter = { session: query.session };
  const { records, pager } = usePagedRecords(filter, overview.recordsStamp);
  const first = records?.at(-1);
  return (
    <View
      title={t('timeline')}
      lead={first && [<Who key="who" session={first.session} />, ` · ${shortTime(first.at)}`]}
      actions={<ExportButtons subject="session" filter={filter} />}
    >
      {records?.length === 0 && (
        <EmptyState icon={SearchX} title={t('noMatch')} hint={t('noSessionHint')} />
      )}
      {!!records?.length && (
        <RecordList entries={records.map((record) => ({ record })).reverse()} explained timeline />
      )}
      {pager}
    </View>
  );
}
