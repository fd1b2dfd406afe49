import { ClipboardList, Download } from 'lucide-preact';
import { useMemo } from 'preact/hooks';
import type { Run } from '../../lib/model/session';
import { visibleText } from '../../lib/model/visible-text';
import { buildReport } from '../../lib/report/report';
import { listRuns, recordsOfRun } from '../../lib/store/runs';
import { downloadReport } from '../../lib/ui/downloads';
import { shortTime } from '../../lib/ui/format';
import { t, word } from '../../lib/ui/i18n';
import { useLoaded } from '../../lib/ui/use-loaded';
import { Button } from '../common/button';
import { EmptyState } from '../common/empty-state';
import { View, type ViewProps } from '../options/view';
import { ReportPage } from './report-page';

async function loadRun(id?: string) {
  const runs = await listRuns();
  const run = runs.find((each) => each.id === id) ?? runs[0];
  return { runs, run, records: run ? await recordsOfRun(run) : [] };
}

const runName = ({ startedAt, agent, project }: Run) =>
  visibleText([shortTime(startedAt), agent, project].filter(Boolean).join(' · '));

export function ReportsView({ overview, query, onQuery }: ViewProps) {
  const {
    runs,
    run,
    records = [],
  } = useLoaded(() => loadRun(query.run), query.run ?? '', overview.recordsStamp) ?? {};
  const { rules, settings } = overview;
  const report = useMemo(
    () => run && buildReport(run, records, { rules, settings, now: Date.now() }),
    [run, records, rules, settings],
  );
  return (
    <View
      title={word('view', 'reports')}
      lead={word('lead', 'reports')}
      actions={
        report && (
          <Button icon={Download} onClick={() => downloadReport(report)}>
            {word('export', 'markdown')}
          </Button>
        )
      }
    >
      {runs?.length === 0 && (
        <EmptyState icon={ClipboardList} title={t('noRuns')} hint={t('noRunsHint')} />
      )}
      {report && (
        <>
          <div class="field">
            <label for="run">{t('run')}</label>
            <select
              id="run"
              value={report.run.id}
              onChange={(event) => onQuery({ run: event.currentTarget.value })}
            >
              {runs?.map((run) => (
                <option key={run.id} value={run.id}>
                  {runName(run)}
                </option>
              ))}
            </select>
          </div>
          <ReportPage report={report} overview={overview} />
        </>
      )}
    </View>
  );
}
