import { ChevronDown, Inbox } from 'lucide-preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Approval } from '../../lib/model/approval';
import { isForPerson } from '../../lib/policy/for-person';
import { approvalActions } from '../../lib/ui/approval-actions';
import { dayGroup } from '../../lib/ui/days';
import { counted, t, word } from '../../lib/ui/i18n';
import { useNow } from '../../lib/ui/use-now';
import { sentence } from '../../lib/ui/wording/action';
import { Card } from '../card/card';
import { EffectBadge } from '../card/effect-line';
import { EmptyState } from '../common/empty-state';
import { StopButton } from '../common/halts';
import { Permits } from '../common/permits';
import { Time } from '../common/time';
import { Who } from '../common/who';
import { Words } from '../common/words';
import { ParkedQueue } from '../parked/parked-queue';
import { View, type ViewProps } from './view';

const GROUPS = ['today', 'yesterday', 'earlier'] as const;

function InboxRow(props: { approval: Approval; open: boolean; onToggle(): void }) {
  const { approval, open, onToggle } = props;
  const row = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (open) row.current?.scrollIntoView({ block: 'nearest' });
  }, [open]);
  return (
    <li ref={row} class="inbox-row">
      <button type="button" class="entry" aria-expanded={open} onClick={onToggle}>
        <span class="grow">
          <span class="block">
            <Words of={sentence(approval.action)} />
          </span>
          <small class="block muted">
            <Who session={approval.session} /> · <Time at={approval.proposedAt} />
            {approval.queued && ` · ${t('queued')}`}
          </small>
        </span>
        {!isForPerson(approval.action) && <EffectBadge effect={approval.effect} />}
        <ChevronDown />
      </button>
      {open && <Card approval={approval} actions={approvalActions} />}
    </li>
  );
}

export function InboxView({ overview: { approvals, halts, permits }, parked }: ViewProps) {
  const [opened, setOpened] = useState<string>();
  const now = useNow(60_000);
  const grouped = Object.groupBy(approvals, ({ proposedAt }) => dayGroup(proposedAt, now));
  return (
    <View
      title={word('view', 'inbox')}
      lead={
        <span role="status">
          {counted('waiting', approvals.length)}
          {!!parked?.length && ` · ${counted('parkedCount', parked.length)}`}
        </span>
      }
      actions={<StopButton halts={halts} />}
    >
      {approvals.length === 0 && parked?.length === 0 && (
        <EmptyState icon={Inbox} title={t('nothingWaits')} hint={t('nothingWaitsHint')} />
      )}
      {GROUPS.filter((group) => grouped[group]).map((group) => (
        <section key={group} class="stack tight">
          <div class="row tight">
            <h2 class="caption">{word('day', group)}</h2>
            <span class="tag">{grouped[group]?.length}</span>
          </div>
          <ul class="list">
            {grouped[group]?.map((approval) => (
              <InboxRow
                key={approval.id}
                approval={approval}
                open={approval.id === opened}
                onToggle={() => setOpened(approval.id === opened ? undefined : approval.id)}
              />
            ))}
          </ul>
        </section>
      ))}
      {!!parked?.length && <ParkedQueue parked={parked} />}
      <Permits permits={permits} />
    </View>
  );
}
