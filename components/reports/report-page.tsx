import { OctagonX } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import type { Overview } from '../../lib/model/ui-messages';
import type { Alike, Report } from '../../lib/report/report';
import { clockTime, shortTime } from '../../lib/ui/format';
import { locale, rich, t, word } from '../../lib/ui/i18n';
import { hrefOf } from '../../lib/ui/route';
import { Foreign, Quoted } from '../common/foreign';
import { Notice } from '../common/notice';
import { Who } from '../common/who';
import { RecordList } from '../records/record-list';
import { LeftFor, OverwrittenText } from './changes';
import { Needed } from './needed-decision';
import { Visited } from './visited';

function Section(props: { title: string; empty: boolean; children: ComponentChildren }) {
  return (
    <section class="stack tight report-section">
      <h2>{props.title}</h2>
      {props.empty ? <p class="muted">{t('reportNone')}</p> : props.children}
    </section>
  );
}

const listSection = (title: string, entries: Alike[]) => (
  <Section title={title} empty={entries.length === 0}>
    <RecordList entries={entries} explained />
  </Section>
);

export function ReportPage({ report, overview }: { report: Report; overview: Overview }) {
  const { run, totals, untrustedPolicy, decisions, halts, denied, unfinished, routine } = report;
  return (
    <>
      <p class="muted">
        {t(run.unattended ? 'runUnattended' : 'runAttended')} ·{' '}
        {run.endedAt ? t('runEnded', shortTime(run.endedAt)) : t('runOpen')}
        {run.policy?.trusted && [' · ', rich('runPolicy', <Quoted text={run.policy.file} />)]}
      </p>
      <dl class="totals">
        {(['parked', 'notDone', 'ran'] as const).map((total) => (
          <div key={total} class="panel">
            <dt class="muted">{word('total', total)}</dt>
            <dd>{totals[total].toLocaleString(locale())}</dd>
          </div>
        ))}
      </dl>
      {untrustedPolicy && (
        <Notice tone="warning">{rich('untrustedPolicy', <Quoted text={untrustedPolicy} />)}</Notice>
      )}
      <Section title={t('reportDecisions')} empty={decisions.length === 0}>
        <p class="muted">
          {t('reportDecisionsHint')} <a href={hrefOf('inbox')}>{t('openInbox')}</a>
        </p>
        {decisions.map((decision) => (
          <Needed key={decision.record.id} decision={decision} overview={overview} />
        ))}
      </Section>
      {report.decided.length > 0 &&
        listSection(
          t('reportDecided'),
          report.decided.map((record) => ({ record, count: 1 })),
        )}
      <Section title={t('reportStopped')} empty={halts.length + denied.length === 0}>
        {halts.map(({ cause, at, session }) => (
          <Notice key={`${session?.id}/${at}`} tone="danger" icon={OctagonX}>
            {cause === 'stop' ? t('reportStop') : word('halt', cause)}
            <small class="block muted">
              {session && <Who session={session} />} · {clockTime(at)}
            </small>
          </Notice>
        ))}
        {denied.length > 0 && <RecordList entries={denied} />}
      </Section>
      {unfinished.length > 0 && listSection(t('reportUnfinished'), unfinished)}
      {listSection(t('reportNotable'), report.notable)}
      <Section title={t('reportOverwritten')} empty={report.overwritten.length === 0}>
        {report.overwritten.map((each, index) => (
          <OverwrittenText key={index} {...each} />
        ))}
      </Section>
      <Section title={t('reportLeft')} empty={report.left.length === 0}>
        {report.left.map((each) => (
          <LeftFor key={each.site} {...each} />
        ))}
      </Section>
      <Section title={t('reportVisited')} empty={report.visited.length === 0}>
        {report.visited.map((each) => (
          <Visited key={each.site} {...each} />
        ))}
      </Section>
      <Section title={t('reportRoutine')} empty={routine.length === 0}>
        <ul class="chips">
          {routine.map(({ site, kind, count }) => (
            <li key={`${site}/${kind}`} class="badge routine">
              {count.toLocaleString(locale())} × {word('kind', kind)}
              {site && <Foreign class="muted" text={site} />}
            </li>
          ))}
        </ul>
      </Section>
      {listSection(t('reportBlindSpots'), report.blindSpots)}
    </>
  );
}
