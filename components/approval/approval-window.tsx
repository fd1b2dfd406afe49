import { Hourglass, OctagonX, ShieldCheck } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import { EXTENSION_NAME } from '../../lib/model/names';
import type { Overview } from '../../lib/model/ui-messages';
import { approvalActions } from '../../lib/ui/approval-actions';
import { endings } from '../../lib/ui/endings';
import { counted, t, word } from '../../lib/ui/i18n';
import { useStayOpen } from '../../lib/ui/use-stay-open';
import { sentence } from '../../lib/ui/wording/action';
import { Card } from '../card/card';
import { Brand } from '../common/brand';
import { EmptyState } from '../common/empty-state';
import { Halts, isStopped, ResumeButton, StopButton } from '../common/halts';
import { Setbacks } from '../common/setbacks';
import { Words } from '../common/words';
import '../styles/approval.css';
import { Queue } from './queue';
import { QuieterOffer } from './quieter-offer';

function NoCard({ overview: { approvals, halts } }: { overview: Overview }) {
  if (isStopped(halts))
    return (
      <EmptyState icon={OctagonX} title={t('agentsHalted')} hint={word('halt', 'stop')}>
        <ResumeButton look="primary" />
      </EmptyState>
    );
  if (approvals.length > 0)
    return <EmptyState icon={Hourglass} title={t('queued')} hint={t('queuedHint')} />;
  return <EmptyState icon={ShieldCheck} title={t('nothingWaits')} hint={t('nothingWaitsHint')} />;
}

export function ApprovalWindow({ overview }: { overview: Overview }) {
  const { approvals, halts } = overview;
  const [picked, setPicked] = useState<string>();
  const shown = approvals.find(({ id }) => id === picked) ?? approvals.find((one) => !one.queued);
  const waiting = counted('waiting', approvals.length);
  useEffect(() => {
    document.title = `${waiting} · ${EXTENSION_NAME}`;
  }, [waiting]);
  useStayOpen(halts.length > 0 || endings.setbacks.value.length > 0);

  return (
    <div class="approval-window">
      <header class="row">
        <h1>
          <Brand />
        </h1>
        <span class="muted grow clipped" role="status">
          {approvals.length > 0 && waiting}
          <span class="spoken">{shown && <Words of={sentence(shown.action)} />}</span>
        </span>
        <StopButton halts={halts} />
      </header>
      {approvals.length > (shown ? 1 : 0) && (
        <Queue approvals={approvals} shown={shown} onPick={setPicked} />
      )}
      {/* A card that the person has begun to work on stays, even when an older one becomes answerable. */}
      <main onFocusIn={() => setPicked(shown?.id)}>
        <div class="news stack tight">
          {!isStopped(halts) && <Halts halts={halts} />}
          <Setbacks />
          <QuieterOffer overview={overview} />
        </div>
        {shown ? (
          <Card key={shown.id} approval={shown} actions={approvalActions} />
        ) : (
          <NoCard overview={overview} />
        )}
      </main>
    </div>
  );
}
