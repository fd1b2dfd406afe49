import { Hourglass, ShieldCheck } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { Approval } from '../../lib/model/approval';
import { EXTENSION_NAME } from '../../lib/model/names';
import type { Overview } from '../../lib/model/ui-messages';
import { approvalActions } from '../../lib/ui/approval-actions';
import { counted, t } from '../../lib/ui/i18n';
import { Card } from '../card/card';
import { Sentence } from '../card/sentence';
import { Brand } from '../common/brand';
import { EmptyState } from '../common/empty-state';
import { Halts, StopButton } from '../common/halts';
import '../styles/approval.css';

interface QueueProps {
  approvals: Approval[];
  shown?: Approval;
  onPick(id: string): void;
}

function Queue({ approvals, shown, onPick }: QueueProps) {
  return (
    <nav class="queue" aria-label={t('queue')}>
      <ol>
        {approvals.map(({ id, action, queued }) => (
          <li key={id}>
            <button type="button" aria-current={id === shown?.id} onClick={() => onPick(id)}>
              <span class="clipped grow">
                <Sentence action={action} />
              </span>
              {queued && <small class="muted">{t('queued')}</small>}
            </button>
          </li>
        ))}
      </ol>
    </nav>
  );
}

export function ApprovalWindow({ overview: { approvals, halts } }: { overview: Overview }) {
  const [picked, setPicked] = useState<string>();
  const shown = approvals.find(({ id }) => id === picked) ?? approvals.find((one) => !one.queued);
  const waiting = counted('waiting', approvals.length);
  useEffect(() => {
    document.title = `${waiting} · ${EXTENSION_NAME}`;
  }, [waiting]);

  return (
    <div class="approval-window">
      <header class="row">
        <h1>
          <Brand />
        </h1>
        <span class="muted grow" role="status">
          {approvals.length > 0 && waiting}
          <span class="spoken">{shown && <Sentence action={shown.action} />}</span>
        </span>
        <StopButton halts={halts} />
      </header>
      {approvals.length > (shown ? 1 : 0) && (
        <Queue approvals={approvals} shown={shown} onPick={setPicked} />
      )}
      {/* A card that the person has begun to work on stays, even when an older one becomes answerable. */}
      <main onFocusIn={() => setPicked(shown?.id)}>
        <Halts halts={halts} />
        {shown ? (
          <Card key={shown.id} approval={shown} actions={approvalActions} />
        ) : approvals.length > 0 ? (
          <EmptyState icon={Hourglass} title={t('queued')} hint={t('queuedHint')} />
        ) : (
          <EmptyState icon={ShieldCheck} title={t('nothingWaits')} hint={t('nothingWaitsHint')} />
        )}
      </main>
    </div>
  );
}
